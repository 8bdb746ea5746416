import * as z from 'zod/mini';

// Each rule's message finishes the sentence "--option must be ...".

export const text = (what: string) => z.string(what).check(z.minLength(1, what));

export const yesOrNo = z.boolean('true or false');

export function whole(least: number, most = Number.MAX_SAFE_INTEGER) {
  const what = `a whole number${most === Number.MAX_SAFE_INTEGER ? `, ${least} or more` : ` from ${least} to ${most}`}`;
  return z.int(what).check(z.gte(least, what), z.lte(most, what));
}

export const oneOf = <const Name extends string>(names: readonly Name[]) =>
  z.enum(names, `one of ${names.join(', ')}`);

export const number = (what: string, holds: (value: number) => boolean) =>
  z.number(what).check(z.refine(holds, what));

export const locationOf = (what: string) =>
  z.pipe(
    text(what),
    z.transform((path) => path.replace(/(?<=[^/])\/+$/, '')),
  );

export function someOf<const Name extends string>(names: readonly Name[]) {
  const what = `one or more of ${names.join(', ')}, each at most once`;
  const distinct = (list: Name[]) => list.length > 0 && new Set(list).size === list.length;
  return z.array(z.enum(names, what), what).check(z.refine(distinct, what));
}
