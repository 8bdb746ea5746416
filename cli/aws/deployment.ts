import type { StackSettings } from '../../functions/aws/settings.ts';
import { tell } from '../output/terminal.ts';
import { runCdk } from './cdk.ts';
import { resolveIdentity, type Identity } from './identity.ts';
import { commandFor, lookUpStack } from './stack.ts';

export interface DestroyFlags {
  stack: string;
  yes?: boolean;
}

export interface DeployFlags extends DestroyFlags {
  bucket?: string;
  readBucket?: string[];
  memory?: string;
  bootstrap?: boolean;
}

const placeOf = ({ account, region }: Identity) => `account ${account}, region ${region}`;

export async function deploy(flags: DeployFlags): Promise<void> {
  const identity = await resolveIdentity();
  const found = await lookUpStack(flags.stack, identity);
  tell(`${found ? 'Updating' : 'Creating'} the stack "${flags.stack}" in ${placeOf(identity)}.`);
  // A stack keeps its settings, so that an update never swaps the user's bucket for a new one.
  const before = JSON.parse(found?.Settings ?? '{}') as StackSettings;
  const settings = {
    stack: flags.stack,
    bucket: flags.bucket ?? before.bucket,
    readBuckets: flags.readBucket?.join(',') ?? before.readBuckets,
    memory: flags.memory ?? before.memory,
  };
  if (flags.bootstrap) await runCdk(identity, ['bootstrap'], settings);
  const approval = flags.yes ? ['--require-approval', 'never'] : [];
  await runCdk(identity, ['deploy', ...approval], settings);
  tell(`Run a job with: ${commandFor(flags.stack, 'run', 'INPUT', '--aws', '--out', 'DIR')}`);
}

export async function destroy({ stack, yes }: DestroyFlags): Promise<void> {
  const identity = await resolveIdentity();
  const found = await lookUpStack(stack, identity);
  if (!found)
    return tell(`There is no dapei stack named "${stack}" to remove in ${placeOf(identity)}.`);
  tell(`Removing the stack "${stack}" from ${placeOf(identity)}.`);
  await runCdk(identity, ['destroy', ...(yes ? ['--force'] : [])], { stack });
  tell(`s3://${found.Bucket} is kept, with its corpora and results. S3 charges for what it holds.`);
}
