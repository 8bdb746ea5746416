import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { zipOf } from '../bench/zip.ts';
import { InputError } from '../shared/base/errors.ts';
import { joinAll, replaceAll } from '../shared/base/text/long-text.ts';
import { parseJson } from '../shared/input/formats/json-record.ts';
import { JsonSplitter } from '../shared/input/formats/json-values.ts';
import { fileWith, readCsv } from './support/files.ts';
import { runJob } from './support/run.ts';

const SEEDS = {
  'a.txt':
    '臺灣青川地方法院民事裁定　　　96年度票字第241號\r\n    主  文\r\n相對人於民國九十三年十二月二日簽發之本票，內載憑票交付聲\r\n請人1,200 元。',
  'tagged.txt': '法院(Nc)　裁定(VE)　，(COMMACATEGORY)\n駁回(VC)　𠮷(Nb)\n',
  'a.jsonl': '{"id":1,"text":"法院 裁定"}\n{"text":[["法院","Nc"],["裁定","VE"]]}\n',
  'a.json': '[\n {"text": "法院\\"裁定\\\\"},\n {"text": ["駁回", "上訴"]}\n]',
  'a.csv': '標題\nid;text\n1;"法院\n裁定"\n2;駁回上訴\n',
  'a.conllu':
    '# newdoc id = a\n1\t法院\t_\tNOUN\t_\t_\t0\t_\t_\t_\n2\t裁定\t_\tVERB\t_\t_\t0\t_\t_\t_\n\n',
  'a.vrt': '<text id="a">\n<s>\n法院\tNc\n&lt;\tP\n裁定\tVE\n</s>\n</text>\n',
  'a.gz': gzipSync('法院 裁定 駁回\n'),
  'a.zip': zipOf([['a.txt', '法院 裁定 駁回\n']]),
};
const INSERTS = [
  '',
  '"',
  '\\',
  '[',
  ']',
  '{',
  '}',
  ',',
  '\n',
  '\r',
  '\t',
  '\0',
  '\x7f',
  '<',
  '\ufeff',
  '\u3000',
  'null',
  '\\ud800',
  [0xff],
  [0xe4],
];
const edit = fc.record({ at: fc.nat(), remove: fc.nat(4), insert: fc.constantFrom(...INSERTS) });

it.each(Object.keys(SEEDS))(
  'a mangled %s is read, with no tag or space in a word, or is refused as bad input',
  (name) =>
    fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
        const bytes = edits.reduce((before, { at, remove, insert }) => {
          const start = at % (before.length + 1);
          return Buffer.concat([
            before.subarray(0, start),
            Buffer.from(insert),
            before.subarray(start + remove),
          ]);
        }, Buffer.from(SEEDS[name]));
        const outcome = await runJob(fileWith(name, bytes), {
          minCount: 1,
          shardSize: 20,
          dedupe: true,
        }).catch((error) => error);
        if (outcome instanceof InputError) return void expect(outcome.message).toContain(name);
        if (outcome instanceof Error) throw outcome;
        for (const { left, right } of readCsv(`${outcome}/pairs.csv`))
          expect(left + right).not.toMatch(/[\s\x7f]/);
      }),
    ),
);

it('splits any JSON array into its items, wherever the chunks end', () => {
  fc.assert(
    fc.property(
      fc.array(fc.jsonValue({ stringUnit: 'grapheme' })),
      fc.nat(3),
      fc.integer({ min: 1, max: 9 }),
      (items, indent, size) => {
        const bytes = Buffer.from(JSON.stringify(items, null, indent));
        const splitter = new JsonSplitter(true);
        for (let at = 0; at < bytes.length; at += size)
          splitter.split(bytes.subarray(at, at + size));
        const lines = bytes
          .toString()
          .split('\n')
          .filter((line) => line.trim());
        expect(lines.map((line) => JSON.parse(line))).toEqual(JSON.parse(JSON.stringify(items)));
        expect(splitter.isComplete).toBe(true);
      },
    ),
    { numRuns: 300 },
  );
});

it('keeps every digit of a long number, and reads the rest of a record as JSON.parse does', () => {
  const tricky = fc.array(fc.constantFrom('"', '\\', ':', ',', '[', '12345678901234567890'));
  fc.assert(
    fc.property(
      fc.bigInt({ min: 2n ** 53n, max: 10n ** 25n }),
      fc.constantFrom(1n, -1n),
      tricky.map((parts) => parts.join('')),
      fc.double({ min: -1e15, max: 1e15, noNaN: true }),
      (size, sign, text, other) => {
        const rest = JSON.stringify({ text, other, tiny: 1.2345678901234567e-30 });
        expect(parseJson(`{"rest":${rest},"id": ${sign * size}}`)).toEqual({
          rest: JSON.parse(rest),
          id: `${sign * size}`,
        });
      },
    ),
    { numRuns: 300 },
  );
});

it('replaces and joins in a long text as in a short one', () => {
  const text = '甲(Na)乙 丙(VC)'.repeat(9000);
  for (const replacement of [' ', '/$1 ', (match) => match.toLowerCase()])
    expect(replaceAll(text, /\((\w+)\)/g, replacement, 0)).toBe(
      text.replace(/\((\w+)\)/g, replacement),
    );
  for (const length of [0, 1, 1 << 14, (1 << 14) + 1]) {
    const parts = [...text.slice(0, length)];
    expect(joinAll(parts, '\n')).toBe(parts.join('\n'));
  }
});
