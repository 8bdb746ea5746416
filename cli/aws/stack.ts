import { DEFAULT_STACK, type StackOutputs } from '../../functions/aws/settings.ts';
import * as sdk from '../../functions/aws/sfn-sdk.ts';
import { InputError } from '../../shared/base/errors.ts';
import { shellWord } from '../../shared/run/job-command.ts';
import { clientSettings, explainAws } from '../../shared/store/aws-access.ts';
import type { Identity } from './identity.ts';

export interface Stack extends StackOutputs {
  name: string;
}

/** A command to suggest, aimed at this stack. */
export const commandFor = (stack: string, ...words: string[]): string =>
  ['dapei', ...words, ...(stack === DEFAULT_STACK ? [] : ['--stack', stack])]
    .map(shellWord)
    .join(' ');

/** Undefined if there is none. Also a check of the credentials and the region. */
export async function lookUpStack(name: string, identity?: Identity): Promise<Stack | undefined> {
  const client = new sdk.CloudFormationClient({ ...clientSettings(), ...identity });
  const { Stacks = [] } = await client
    .send(new sdk.DescribeStacksCommand({ StackName: name }))
    .catch((error: Error) => {
      if (error.name === 'ValidationError') return { Stacks: [] };
      throw explainAws(error, `The stack "${name}"`);
    });
  const outputs = Object.fromEntries(
    (Stacks[0]?.Outputs ?? []).map(({ OutputKey = '', OutputValue }) => [OutputKey, OutputValue]),
  );
  const { Bucket, StateMachine, Build = '', Settings = '{}' } = outputs;
  return Bucket && StateMachine ? { name, Bucket, StateMachine, Build, Settings } : undefined;
}

export async function findStack(name: string): Promise<Stack> {
  const stack = await lookUpStack(name);
  if (stack) return stack;
  const region = await new sdk.CloudFormationClient(clientSettings()).config.region();
  throw new InputError(
    `There is no dapei stack named "${name}" in ${region}. Make one with: ${commandFor(name, 'deploy')}`,
  );
}
