import { InputError } from '../base/errors.ts';
import { fieldList, findField, type JsonRecord } from './records.ts';

/** For each field, the values of which a record must have one. */
export type Where = [field: string, values: string[]][];

/** Matches `FIELD=VALUE` conditions to the fields that a file's first records have. */
export function resolveWhere(conditions: string[], records: JsonRecord[], file: string): Where {
  const values = new Map<string, string[]>();
  for (const condition of conditions) {
    const name = condition.slice(0, condition.indexOf('='));
    const field = findField(records, [name.trim()]);
    if (field === undefined) {
      const has =
        records.length > 0
          ? `Choose one of ${fieldList(records)}`
          : 'It is plain text: leave it out';
      throw new InputError(`${file}: there is no field "${name}" for --where. ${has}.`);
    }
    values.set(field, [...(values.get(field) ?? []), condition.slice(name.length + 1).trim()]);
  }
  return [...values];
}

/** A field's value, or each of its values if it is a list, as `--where` spells them. */
export const valuesOf = (record: JsonRecord, field: string): string[] =>
  Object.hasOwn(record, field) ? [record[field]].flat().map((value) => String(value).trim()) : [];

export const matches = (record: JsonRecord, where: Where): boolean =>
  where.every(([field, values]) => valuesOf(record, field).some((value) => values.includes(value)));
