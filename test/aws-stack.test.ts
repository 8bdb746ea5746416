import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import validate from 'asl-validator';
import { expect, test } from 'vitest';
import { WORKFLOW } from '../functions/workflow.ts';
import { allows, BUCKET, defaultStack, statesOf, synthesize } from './support/aws/template.ts';
import { filesBelow, folderWith } from './support/files.ts';

const stack = defaultStack();
const states = statesOf(stack.definition);
const whoMay = ({ functions }, action, path) =>
  functions
    .filter((one) => allows(one, action, path))
    .map(({ name }) => name)
    .sort();

test('the definition is valid States Language, with a Distributed Map for each stage', () => {
  expect(validate(stack.definition).errorsText()).toBe('');
  const maps = states.filter(({ Type }) => Type === 'Map');
  expect(maps.map(({ Label }) => Label).sort()).toEqual(
    WORKFLOW.stages.map(({ name }) => name).sort(),
  );
  for (const map of maps) {
    expect(map.ItemProcessor.ProcessorConfig).toEqual({
      Mode: 'DISTRIBUTED',
      ExecutionType: 'STANDARD',
    });
    expect(map.MaxConcurrencyPath).toBe('$.workers');
    expect(map.Label).toMatch(/^[\w-]{1,40}$/);
  }
});

test('every step retries throttling, timeouts and service errors with jitter, and never bad input', () => {
  const steps = states.filter(({ Type }) => Type === 'Task');
  expect(steps).toHaveLength(4 + 3 * WORKFLOW.stages.length);
  for (const { Retry } of steps) {
    const retrier = (error) =>
      Retry.find(
        ({ ErrorEquals }) => ErrorEquals.includes(error) || ErrorEquals[0] === 'States.ALL',
      );
    expect(retrier('InputError').MaxAttempts).toBe(0);
    for (const error of [
      'Lambda.TooManyRequestsException',
      'Sandbox.Timedout',
      'Lambda.ServiceException',
    ]) {
      expect(retrier(error).JitterStrategy).toBe('FULL');
      expect(retrier(error).MaxAttempts).toBeGreaterThan(1);
    }
  }
});

test('the bucket is private, encrypted, TLS-only and kept, and only its cache expires', () => {
  const [bucket] = stack.ofType('S3::Bucket');
  expect(bucket.DeletionPolicy).toBe('Retain');
  expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
  expect(JSON.stringify(bucket.BucketEncryption)).toContain('AES256');
  expect(bucket.LifecycleConfiguration.Rules).toEqual([
    { Prefix: 'work/', ExpirationInDays: 7, Status: 'Enabled' },
    { AbortIncompleteMultipartUpload: { DaysAfterInitiation: 1 }, Status: 'Enabled' },
  ]);
  expect(stack.ofType('S3::BucketPolicy')[0].PolicyDocument.Statement).toMatchObject([
    { Effect: 'Deny', Action: 's3:*', Condition: { Bool: { 'aws:SecureTransport': 'false' } } },
  ]);
});

test('no function can write or delete a corpus or a job', () => {
  for (const key of ['corpus/a.txt', 'jobs/a.json', 'a.txt', 'workshop/a.txt'])
    for (const action of ['s3:PutObject', 's3:DeleteObject'])
      expect(whoMay(stack, action, `${BUCKET}/${key}`)).toEqual([]);
  expect(whoMay(stack, 's3:GetObject', `${BUCKET}/corpus/a.txt`)).toEqual(['merge', 'task']);
  expect(whoMay(stack, 's3:DeleteObject', `${BUCKET}/runs/x/pairs.csv`)).toEqual([
    'finish',
    'merge',
    'start',
  ]);
  expect(whoMay(stack, 's3:GetObject', 'another/a.txt')).toEqual([]);
});

test("functions run on Node 24 within a new account's memory, and their logs expire", () => {
  const [logs] = stack.ofType('Logs::LogGroup');
  expect(logs.RetentionInDays).toBe(30);
  expect(stack.functions).toHaveLength(6);
  for (const { Runtime, MemorySize, LoggingConfig } of stack.functions) {
    expect([Runtime, MemorySize <= 3008]).toEqual(['nodejs24.x', true]);
    expect(LoggingConfig.LogGroup).toContain(logs.id);
  }
});

test("the user's own buckets take the place of a new one, and the others are only read", () => {
  const own = synthesize({ bucket: 'mine', readBuckets: 'texts,more.texts', memory: '10240' });
  expect(own.ofType('S3::Bucket')).toEqual([]);
  expect(whoMay(own, 's3:PutObject', 'mine/runs/x')).toEqual(['finish', 'merge', 'start', 'task']);
  expect(whoMay(own, 's3:GetObject', 'more.texts/runs/x')).toEqual(['merge', 'task']);
  expect(whoMay(own, 's3:PutObject', 'more.texts/runs/x')).toEqual([]);
  expect(own.functions.find(({ name }) => name === 'task').MemorySize).toBe(10240);
});

test('the code holds the models, and no native binary or command line', () => {
  const files = filesBelow(stack.code);
  expect(files.join()).not.toContain('node_modules');
  expect(files).toContain('data/word-model.bin');
  expect(files).toContain('dist/NOTICES.txt');
  const bundles = files.filter((path) => path.endsWith('.cjs')).join();
  for (const needed of ['s3-sdk', 'sfn-sdk', 'plot', 'libraries'])
    expect(bundles).toContain(needed);
  expect(bundles).not.toMatch(/dapei\.cjs|cli\.|cdk/);
});

test("the construct passes cdk-nag in a user's own app, which a bare bucket does not", () => {
  const synthesizeWith = (extra) =>
    execFileSync(
      process.execPath,
      [
        '--input-type=module',
        '-e',
        `
        import { App, Stack, Validations, aws_s3 } from 'aws-cdk-lib';
        import { AwsSolutionsChecks } from 'cdk-nag';
        import { Dapei } from 'dapei/cdk';
        const app = new App();
        const stack = new Stack(app, 'Mine');
        new Dapei(stack, 'Corpus');
        ${extra}
        Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
        app.synth();`,
      ],
      { env: { ...process.env, CDK_OUTDIR: folderWith() }, stdio: 'pipe' },
    );
  synthesizeWith('');
  expect(() => synthesizeWith("new aws_s3.Bucket(stack, 'Bare');")).toThrow(/AwsSolutions-S1/);
});

test('the construct refuses memory that no task can run in', () => {
  const require = createRequire(resolve('package.json'));
  const { Stack } = require('aws-cdk-lib');
  const { Dapei } = require('dapei/cdk');
  expect(() => new Dapei(new Stack(), 'Small', { memorySize: 128 })).toThrow(/from 1024 to 10240/);
});
