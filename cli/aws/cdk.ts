import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { InputError } from '../../shared/base/errors.ts';
import { temporaryFolder } from '../runner/signals.ts';
import type { Identity } from './identity.ts';
import { lendIdentity } from './lend-identity.ts';

const PEERS = ['aws-cdk', 'aws-cdk-lib', 'constructs'];

function findCdk(): string {
  const require = createRequire(join(import.meta.dirname, 'dapei.cjs'));
  try {
    for (const name of PEERS.slice(1)) require.resolve(name);
    return join(require.resolve('aws-cdk/package.json'), '../bin/cdk');
  } catch {
    throw new InputError(
      `This needs the AWS CDK beside dapei. Install it with: npm install ${PEERS.join(' ')} (add -g if dapei is global)`,
    );
  }
}

/** Runs a CDK command on dapei's own app, as `identity`, apart from the user's own CDK settings. */
export async function runCdk(
  identity: Identity,
  words: string[],
  settings: Record<string, string | undefined>,
): Promise<void> {
  const cdk = findCdk();
  const { account, region } = identity;
  const context = Object.entries({ ...settings, account, region }).flatMap(([name, value]) =>
    value ? ['--context', `${name}=${value}`] : [],
  );
  const cwd = temporaryFolder();
  // These outrank ~/.cdk.json, where a profile or a plugin would bring other credentials.
  writeFileSync(join(cwd, 'cdk.json'), JSON.stringify({ profile: '', plugin: [], region }));
  // CDK gives the command to a shell. A path in a variable is safe whatever it holds.
  const app = process.platform === 'win32' ? 'node "%DAPEI_APP%"' : 'node "$DAPEI_APP"';
  const flags = ['--app', app, '--no-notices', '--no-lookups', ...context];

  await lendIdentity(identity, cwd, async (lent) => {
    const env = {
      ...lent,
      DAPEI_APP: join(import.meta.dirname, 'cdk-app.cjs'),
      CDK_HOME: cwd,
      CDK_DISABLE_CLI_TELEMETRY: 'true',
      CDK_DISABLE_VERSION_CHECK: 'true',
    };
    const child = spawn(process.execPath, [cdk, ...words, ...flags], {
      cwd,
      env,
      stdio: 'inherit',
    });
    const [status] = (await once(child, 'close')) as [number | null];
    if (status !== 0) throw new Error(`cdk ${words[0]} failed, for the reason above.`);
  });
}
