// A job's flags, from what the stages declare. Only the commands that run a job load this.

import { Option, type Command } from 'commander';
import { WORKFLOW } from '../../functions/workflow.ts';
import { flagOf } from '../../shared/run/job-command.ts';
import * as forms from './flag-values.ts';
import { savePiped } from './piped-inputs.ts';

/** Adds the flags of these groups, or of all. */
export function addJobFlags(command: Command, groups?: string[]): void {
  for (const [key, declared] of Object.entries(WORKFLOW.options)) {
    const { help, value, form, group = 'Results:' } = declared;
    if (help === undefined || groups?.includes(group) === false) continue;
    const flag = new Option(value ? `${flagOf(key)} <${value}>` : flagOf(key), help);
    if (form) flag.argParser(forms[form] as (text: string) => unknown);
    command.optionsGroup(group).addOption(flag);
    if (key === 'segmented')
      command.addOption(new Option('--raw', 'the text needs segmenting').conflicts(key));
  }
  command.optionsGroup('Running:').option('--config <file>', 'a JSON job; flags override it');
}

export interface JobFlags extends Record<string, unknown> {
  raw?: boolean;
  config?: string;
}

/** The job that a command line asks for. */
export async function jobFrom(inputs: string[], { raw, config, ...flags }: JobFlags) {
  const configured =
    config === undefined ? {} : await (await import('./config.ts')).readConfig(config);
  const job = WORKFLOW.parseJob({
    ...configured,
    ...flags,
    ...(raw && { segmented: false }),
    ...(inputs.length > 0 && { inputs }),
  });
  return { ...job, inputs: await savePiped(job.inputs) };
}
