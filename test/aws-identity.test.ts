import { writeFileSync } from 'node:fs';
import { loadSharedConfigFiles } from '@smithy/core/config';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { resolveIdentity } from '../cli/aws/identity.ts';
import { lendIdentity } from '../cli/aws/lend-identity.ts';
import { ACCOUNTS, startAccounts } from './support/aws/accounts.ts';
import { command } from './support/aws/command.ts';
import { folderWith } from './support/files.ts';

const { calls, endpoint } = await startAccounts();
beforeEach(() => void (calls.length = 0));
afterEach(() => vi.unstubAllEnvs());

const keysOf = (key) => `aws_access_key_id = ${key}\naws_secret_access_key = secret`;
const distinct = (valueOf) => [...new Set(calls.map(valueOf))];
const signers = () => distinct(({ key, region }) => `${key} ${region}`);

/** A user with every way of naming an identity or a region in use, each for a different one. */
function muddled(changes = {}) {
  const home = folderWith({
    credentials: `[default]\n${keysOf('OTHER')}\n[mine]\n${keysOf('PROFILE')}\n`,
    '.cdk.json': JSON.stringify({ profile: 'default', region: 'sa-east-1' }),
    owner: 'PROFILE',
    // Gives a new key each time, which is always close to running out.
    'renew.cjs': `console.log(JSON.stringify({
      Version: 1,
      AccessKeyId: require('fs').readFileSync(__dirname + '/owner') + '-' + process.pid,
      SecretAccessKey: 'secret',
      SessionToken: 'session',
      Expiration: new Date(Date.now() + 30_000),
    }))`,
  });
  writeFileSync(
    `${home}/config`,
    `[profile mine]
region = eu-west-1
[profile brief]
credential_process = "${process.execPath}" "${home}/renew.cjs"
use_fips_endpoint = false
services = local
[services local]
cloudformation =
  endpoint_url = ${endpoint}/stacks
`,
  );
  return {
    HOME: home,
    AWS_ENDPOINT_URL: endpoint,
    AWS_CONFIG_FILE: `${home}/config`,
    AWS_SHARED_CREDENTIALS_FILE: `${home}/credentials`,
    AWS_PROFILE: 'mine',
    AWS_ACCESS_KEY_ID: 'ENV',
    AMAZON_ACCESS_KEY_ID: 'ENV',
    AMAZON_SECRET_ACCESS_KEY: 'secret',
    AWS_REGION: undefined,
    AWS_DEFAULT_REGION: 'ap-northeast-1',
    AMAZON_REGION: 'ca-central-1',
    CDK_PROFILE: 'default',
    CDK_REGION: 'us-west-2',
    ...changes,
  };
}

test('destroy deletes in the account and region that it inspected, and names them first', async () => {
  let deletedWhenTold;
  const isDeleted = () => calls.some(({ action }) => action === 'DeleteStack');
  const onMessage = (told) => {
    if (told.includes(`account ${ACCOUNTS.PROFILE}, region ap-northeast-1`))
      deletedWhenTold ??= isDeleted();
  };
  const { status, stderr } = await command(['destroy', '--yes'], { env: muddled(), onMessage });
  expect(status, stderr).toBe(0);
  expect([deletedWhenTold, isDeleted()]).toEqual([false, true]);
  expect(signers()).toEqual(['PROFILE ap-northeast-1']);
  expect(distinct(({ token }) => token)).toEqual([undefined]);
});

test('deploy renews temporary credentials for the CDK, on a stack bound to their account', async () => {
  const env = muddled({ AWS_PROFILE: 'brief' });
  const { stderr } = await command(['deploy', '--yes'], { env });
  expect(stderr).toContain(`account ${ACCOUNTS.PROFILE}, region ap-northeast-1`);
  // The mock has no bootstrap, so the CDK stops there.
  expect(stderr).toMatch(/bootstrap[^]*cdk deploy failed/);
  expect(distinct(({ key, region, token }) => [key.split('-')[0], region, token].join())).toEqual([
    'PROFILE,ap-northeast-1,session',
  ]);
  const first = calls.findIndex(({ role }) => role);
  expect(calls[first].role).toContain(`${ACCOUNTS.PROFILE}-ap-northeast-1`);
  expect(new Set(calls.slice(first).map(({ key }) => key)).size).toBeGreaterThan(1);
});

test.each([
  ['status', 'ListExecutions'],
  ['run examples/forum.txt --aws --out', 's3'],
  ['run s3://texts/all --out', 's3'],
])('%s acts as the same identity', async (line, last) => {
  const args = line.split(' ').flatMap((word) => (word === '--out' ? [word, folderWith()] : word));
  await command(args, { env: muddled() });
  expect(calls.at(-1).action).toBe(last);
  expect(signers()).toEqual(['PROFILE ap-northeast-1']);
});

const NO_KEYS = { AWS_PROFILE: undefined, AWS_ACCESS_KEY_ID: undefined };
test.each([
  ['AWS_REGION comes first', { AWS_REGION: 'us-east-2' }, 'PROFILE us-east-2'],
  ["the profile's region comes last", { AWS_DEFAULT_REGION: undefined }, 'PROFILE eu-west-1'],
  ['keys follow AWS_PROFILE', { AWS_PROFILE: undefined }, 'ENV ap-northeast-1'],
  [
    'AWS_DEFAULT_PROFILE follows keys',
    { ...NO_KEYS, AWS_DEFAULT_PROFILE: 'mine' },
    'PROFILE ap-northeast-1',
  ],
])('%s', async (_, changes, signer) => {
  await command(['status'], { env: muddled(changes) });
  expect(signers()).toEqual([signer]);
});

describe('a lent identity', () => {
  async function lend(use) {
    const env = muddled({ AWS_PROFILE: 'brief', AWS_ACCESS_KEY_ID: undefined });
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    await lendIdentity(await resolveIdentity(), folderWith(), (lent) => use(lent, env.HOME));
  }
  const borrow = (lent, authorization = lent.AWS_CONTAINER_AUTHORIZATION_TOKEN) =>
    fetch(lent.AWS_CONTAINER_CREDENTIALS_FULL_URI, { headers: { authorization } });

  test('goes only to the child that has its token', () =>
    lend(async (lent) => {
      expect((await borrow(lent, 'guess')).status).toBe(403);
      expect((await (await borrow(lent)).json()).AccessKeyId).toMatch(/^PROFILE/);
    }));

  test("keeps the profile's endpoints, and nothing else of it", () =>
    lend(async (lent) => {
      const { configFile } = await loadSharedConfigFiles({ configFilepath: lent.AWS_CONFIG_FILE });
      expect(configFile).toEqual({
        default: { use_fips_endpoint: 'false', services: 'own' },
        'services.own': { 'cloudformation.endpoint_url': `${endpoint}/stacks` },
      });
    }));

  test('is not renewed with the keys of another account', async () => {
    const lent = lend(async (env, home) => {
      writeFileSync(`${home}/owner`, 'OTHER');
      // The SDK may give its old keys again while it fetches new ones.
      for (let reply; (reply = await borrow(env)).ok;)
        expect((await reply.json()).AccessKeyId).toMatch(/^PROFILE/);
      throw new Error('The child failed.');
    });
    await expect(lent).rejects.toThrow(`from account ${ACCOUNTS.PROFILE} to ${ACCOUNTS.OTHER}`);
  });
});
