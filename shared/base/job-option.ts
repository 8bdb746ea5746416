import * as z from 'zod/mini';
import { locationOf, yesOrNo } from './option-rules.ts';

/** One option of a job: a key in a job file or a library call, and the flag of that name. */
export interface JobOption<Rule extends z.ZodMiniType = z.ZodMiniType> {
  rule: Rule;
  /** Without it there is no flag. */
  help?: string;
  /** What the help calls the flag's value. A switch has none. */
  value?: string;
  /** How the flag's text becomes a value. By default it stays text. */
  form?: 'number' | 'list' | 'repeated' | 'bytes';
  /** The help's heading for it. */
  group?: string;
  /** Set if it names something to read, which a run then stamps, protects and uploads. */
  names?: 'file' | 'corpus';
}

export type JobOptions = Record<string, JobOption>;

type SchemaOf<Options extends JobOptions> = z.ZodMiniObject<{
  [Key in keyof Options]: Options[Key]['rule'];
}>;
/** Options as they are written, and as they are once checked and given their defaults. */
export type Written<Options extends JobOptions> = z.input<SchemaOf<Options>>;
export type Checked<Options extends JobOptions> = z.output<SchemaOf<Options>>;

export const option = <Rule extends z.ZodMiniType>(
  rule: Rule,
  value: string | undefined,
  help: string,
  form?: JobOption['form'],
): JobOption<Rule> => ({ rule, value, help, form });

export const switchOption = (help: string) => option(z._default(yesOrNo, false), undefined, help);

export function fileOption(help: string, names: JobOption['names'] = 'file') {
  const value = names === 'file' ? 'file' : 'input';
  return { ...option(z.optional(locationOf('a path')), value, help), names };
}

export const inGroup = <Options extends JobOptions>(group: string, options: Options): Options =>
  Object.fromEntries(
    Object.entries(options).map(([key, one]) => [key, { ...one, group }]),
  ) as unknown as Options;
