import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { command } from '../support/aws/command.ts';
import { lambdasOf } from '../support/aws/lambdas.ts';
import { deployToMoto, PYTHON, startMoto } from '../support/aws/moto.ts';
import { defaultStack } from '../support/aws/template.ts';
import { fileWith, folderWith, readJson, resultsOf } from '../support/files.ts';
import { runCli } from '../support/run.ts';

const stack = defaultStack();
const lambdas = lambdasOf(stack);
let gate;
await startMoto(async (arn, event) => {
  const { name } = stack.functions.find(({ id }) => arn.includes(id));
  if (event.stage === 'count') await gate;
  return lambdas.invoke(name, event);
});
const deployed = await deployToMoto(stack.template);
stack.functions.find(({ name }) => name === 'start').Environment.Variables.DAPEI_BUCKET =
  deployed.Bucket;
beforeEach(() => deployed.renew());

const corpus = folderWith({
  '判決 書/一.jsonl': readFileSync('examples/judgments.jsonl'),
  'forum.txt': readFileSync('examples/forum.txt'),
});

function holdAtCount() {
  let release;
  gate = new Promise((resolve) => (release = resolve));
  return release;
}

async function interrupted(args) {
  const onMessage = (told, child) =>
    /Read and segment/.test(told) && !child.killed && child.kill('SIGINT');
  const { status, stderr } = await command(args, { onMessage });
  expect(status, stderr).toBe(130);
  return { stderr, name: /dapei status (\S+) --stop/.exec(stderr)[1] };
}

test('cfn-lint finds no error in the template, and moto deploys it', () => {
  const lint = [
    '-c',
    'from cfnlint.runner import main; main()',
    '--non-zero-exit-code',
    'error',
    '-t',
  ];
  const { status, stdout, stderr } = spawnSync(PYTHON, [...lint, stack.path], { encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  const broken = JSON.stringify(stack.template).replace('"MemorySize"', '"Memory"');
  expect(spawnSync(PYTHON, [...lint, fileWith('broken.json', broken)]).status).toBeGreaterThan(1);
  expect(deployed.status).toBe('CREATE_COMPLETE');
});

test('dapei run --aws gives what a local run gives, and reports its cost', async () => {
  const out = folderWith();
  const options = [
    '--user-dictionary',
    fileWith('words.txt', '損害賠償\n'),
    '--iterate-rounds',
    2,
    '--workers',
    2,
  ];
  const { status, stderr } = await command(['run', corpus, '--aws', '--out', out, ...options]);
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(
    /Uploaded 3 files[^]*Write the results[^]*GB-seconds.*about \$[^]*Download/,
  );
  expect(resultsOf(out)).toEqual(resultsOf(runCli(corpus, ...options)));

  const { execution, dollars } = readJson(`${out}/run.json`).aws;
  expect(dollars).toBeGreaterThan(0);
  expect((await command(['status'])).stdout).toMatch(new RegExp(`${execution} +succeeded`));
  expect((await command(['status', execution])).stdout).toMatch(/Results: s3:\/\/.*\nUsed /);
});

test('Ctrl-C leaves the run going; the same command finds it, and status brings its results', async () => {
  const release = holdAtCount();
  const out = folderWith();
  const args = ['run', corpus, '--aws', '--out', out, '--only', 'pairs', '--min-count', 2];
  const { name } = await interrupted(args);
  expect((await command(['status', name])).stdout).toMatch(/running[^]*Count pairs/);
  expect((await interrupted(args)).stderr).toMatch(
    new RegExp(`Already in the bucket[^]*already running as ${name}`),
  );

  release();
  const { status, stderr } = await command(['status', name, '--out', out]);
  expect(status, stderr).toBe(0);
  expect(resultsOf(out)).toEqual(resultsOf(runCli(corpus, '--only', 'pairs', '--min-count', 2)));
});

test("a job that names more files than an execution's input holds still runs", async () => {
  const names = Array.from({ length: 1500 }, (_, i) => `${'判決'.repeat(30)}${i}.txt`);
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, '本院 認為 原告\n'])));
  const [files, out] = [names.map((name) => `${folder}/${name}`), folderWith()];
  const { status, stderr } = await command([
    'run',
    ...files,
    '--aws',
    '--out',
    out,
    '--only',
    'pairs',
  ]);
  expect(status, stderr).toBe(0);
  expect(readJson(`${out}/run.json`).totals.documents).toBe(1500);
});

test('bad input ends with status 2, and names the file', async () => {
  const bad = fileWith('壞.jsonl', '{"text":"本院 認為"}\n{"text": oops}\n');
  const { status, stderr } = await command(['run', bad, '--aws', '--out', folderWith()]);
  expect(stderr).toMatch(/^dapei: s3:\/\/\S+\/壞\.jsonl\D+2\b/m);
  expect(status).toBe(2);
});

test('a run can be stopped, and an unknown one is named as such', async () => {
  const release = holdAtCount();
  const { name } = await interrupted([
    'run',
    corpus,
    '--aws',
    '--out',
    folderWith(),
    '--only',
    'pairs',
  ]);
  expect((await command(['status', name, '--stop'])).stderr).toMatch(/^Stopped/);
  release();
  expect((await command(['status', name, '--follow'])).stderr).toMatch(/was stopped/);
  expect(await command(['status', 'other'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no run "other"/),
  });
});

test('deploy gives CDK the app, and CDK asks for its bootstrap', async () => {
  const { status, stderr } = await command(['deploy', '--stack', 'second', '--yes']);
  expect(stderr).toMatch(/second: .*bootstrap[^]*dapei: cdk deploy failed/);
  expect(status).toBe(1);
});
