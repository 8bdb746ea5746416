import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { beforeAll, describe, expect, it } from 'vitest';
import { conditionsOf } from '../shared/products/evaluation/conditions.ts';
import { evaluate } from '../shared/products/evaluation/evaluate.ts';
import { readLabelling } from '../shared/products/evaluation/labels.ts';
import {
  cohensKappa,
  krippendorffsAlpha,
  levenshtein,
  lrap,
  shareOf,
} from '../shared/products/evaluation/metrics.ts';
import { readSpreadsheet } from '../shared/products/evaluation/spreadsheet.ts';
import { workbookOf as writeWorkbook } from '../shared/products/evaluation/workbook.ts';
import { LoadedResults } from '../shared/query/loaded-results.ts';
import { folderStore } from '../shared/store/folder-store.ts';
import { fileWith, folderWith, readCsv } from './support/files.ts';
import { total } from './support/naive.ts';
import { dapei, runJob } from './support/run.ts';

const marked = (labels, scores) => scores.map((score, i) => ({ score, relevant: labels[i] === 1 }));

describe('figures', () => {
  it('LRAP equals scikit-learn 1.9.1 with ties, and is undefined with nothing relevant', () => {
    expect(lrap(marked([1, 0, 1, 0, 1], [0.9, 0.9, 0.5, 0.4, 0.4]))).toBeCloseTo(
      0.5888888888888889,
      12,
    );
    expect(lrap(marked([0, 0], [1, 2]))).toBeUndefined();
  });

  it("Wilson's interval equals SciPy's", () => {
    expect(shareOf(8, 10)).toEqual({
      value: 0.8,
      low: expect.closeTo(0.4901624715, 9),
      high: expect.closeTo(0.9433178485, 9),
    });
    expect(shareOf(0, 7)).toEqual({ value: 0, low: 0, high: expect.closeTo(0.354330435, 9) });
  });

  it("Cohen's kappa equals scikit-learn's", () => {
    expect(cohensKappa([...'ddgnnngdnd'].map((label, i) => [label, 'dggnndgdnn'[i]]))).toBeCloseTo(
      6 / 11,
      12,
    );
    expect(cohensKappa([['d', 'd']])).toBeUndefined();
  });

  it("alpha is 0.743 on Krippendorff's example of four observers and twelve units", () => {
    const units = '111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3'.split(' ');
    expect(krippendorffsAlpha(units.map((unit) => [...unit]))).toBeCloseTo(0.743, 3);
    expect(krippendorffsAlpha([['d'], ['n']])).toBeUndefined();
  });

  it('edit distance equals its recursive definition, in code points', () => {
    const naive = ([a, ...as], [b, ...bs]) =>
      a === undefined || b === undefined
        ? [a, ...as, b, ...bs].filter(Boolean).length
        : Math.min(
            naive(as, bs) + Number(a !== b),
            naive(as, [b, ...bs]) + 1,
            naive([a, ...as], bs) + 1,
          );
    const text = fc.array(fc.constantFrom('甲', '𠮷', 'a'), { maxLength: 5 });
    fc.assert(
      fc.property(text, text, (a, b) => levenshtein(a.join(''), b.join('')) === naive(a, b)),
    );
  });
});

const cellsOf = (rows, delimiter) =>
  rows
    .map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter))
    .join('\r\n');

/** Strings are shared and empty cells left out, as Excel does. A sheet of notes comes first. */
function workbookOf(rows) {
  const strings = [...new Set(rows.flat())];
  const cell = (text, column, row) =>
    text &&
    `<c r="${'ABCDEFGH'[column]}${row + 1}" s="1" t="s"><v>${strings.indexOf(text)}</v></c>`;
  const sheetOf = (table) =>
    `<worksheet><cols><col min="1"/></cols><sheetData>${table.map((cells, row) => `<row r="${row + 1}">${cells.map((text, column) => cell(text, column, row)).join('')}</row>`).join('')}</sheetData></worksheet>`;
  const shared = (text) =>
    `<si><r><t>${text.slice(0, 1)}</t></r><r><t xml:space="preserve">${text.slice(1)}</t></r><rPh><t>ㄅ</t></rPh></si>`;
  const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const both = (element) => [1, 2].map(element).join('');
  return zipSync({
    'xl/workbook.xml': Buffer.from(
      `<workbook xmlns:r="${RELATIONSHIPS}"><sheets>${both((n) => `<sheet name="Sheet${n}" sheetId="${n}" r:id="rId${n}"/>`)}</sheets></workbook>`,
    ),
    'xl/_rels/workbook.xml.rels': Buffer.from(
      `<Relationships>${both((n) => `<Relationship Id="rId${n}" Type="${RELATIONSHIPS}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    ),
    'xl/sharedStrings.xml': Buffer.from(`<sst>${strings.map(shared).join('')}</sst>`),
    'xl/worksheets/sheet1.xml': Buffer.from(sheetOf([[rows[1][0]]])),
    'xl/worksheets/sheet2.xml': Buffer.from(sheetOf(rows)),
  });
}

describe('sheets', () => {
  let out, text, rows, expected;
  const labelOf = (term) => (term.length > 5 ? 'none' : term.length > 3 ? 'domain' : 'general');
  const saved = (table) => fileWith('sheet.csv', cellsOf(table, ','));
  const scored = async (...paths) =>
    evaluate(
      conditionsOf(await LoadedResults.open(out)),
      await Promise.all(paths.map((path) => readLabelling(folderStore, path))),
    );
  const relabelled = (change) =>
    rows.map((row, i) => (i === 0 ? row : row.with(1, change(row[1], i))));

  beforeAll(async () => {
    const options = { iterateMeasures: ['ami', 'mi'], iterateControls: true, iterateRounds: 2 };
    out = await runJob('examples/judgments.jsonl', { only: ['glossary'], ...options });
    text = dapei('sheet', out, '--size', 12).stdout;
    const [headings, ...blank] = parse(text, { bom: true });
    rows = [
      headings,
      ...blank.map(([term, , , ...rest]) => [
        term,
        labelOf(term),
        term.length > 5 ? term.slice(0, 4) : '',
        ...rest,
      ]),
    ];
    expected = await scored(saved(rows));
  });

  it('are blind, shuffled and seeded, with an example for each candidate', () => {
    expect(text).toMatch(/^\ufeffcandidate,label,intended,example,id,sample\n/);
    const terms = rows.slice(1).map(([term]) => term);
    expect(new Set(terms).size).toBe(terms.length);
    expect(terms).not.toEqual(terms.toSorted());
    for (const [term, , , example] of rows.slice(1))
      expect(example.replaceAll(' ', '')).toContain(term.replaceAll(' ', ''));
    expect(dapei('sheet', out, '--size', 12).stdout).toBe(text);
    expect(
      parse(dapei('sheet', out, '--size', 12, '--seed', 1).stdout).map(([term]) => term),
    ).not.toEqual(expect.arrayContaining(terms));
  });

  it('are a workbook if their name says so, and never under the name of another format', async () => {
    const folder = folderWith();
    expect(dapei('sheet', out, '--size', 12, '--out', `${folder}/s.XLSX`).status).toBe(0);
    expect(Object.keys(unzipSync(readFileSync(`${folder}/s.XLSX`)))).toContain('xl/workbook.xml');
    expect(await readSpreadsheet(folderStore, `${folder}/s.XLSX`)).toEqual([
      parse(text, { bom: true }),
    ]);
    for (const name of ['s.xls', 's.ods', 's.tsv']) {
      const { status, stderr } = dapei('sheet', out, '--out', `${folder}/${name}`);
      expect([status, stderr]).toEqual([2, expect.stringContaining('.xlsx or .csv')]);
    }
    expect(readdirSync(folder)).toEqual(['s.XLSX']);
  });

  it('keep formulas, numbers and markup as text in a workbook', async () => {
    const cells = ['=1+1', '007', '7月3日', '<b>&"', '𠮷'];
    const bytes = await writeWorkbook([cells, ['a\x01b']], []);
    const sheet = Buffer.from(unzipSync(bytes)['xl/worksheets/sheet1.xml']).toString();
    expect(sheet.match(/<c [^>]*t="s"/g)).toHaveLength(cells.length + 1);
    expect(sheet).not.toContain('<f>');
    expect(Buffer.from(unzipSync(bytes)['xl/sharedStrings.xml']).includes(1)).toBe(false);
    expect((await readSpreadsheet(folderStore, fileWith('s', bytes)))[0][0]).toEqual(cells);
  });

  it('name the row of a workbook as Excel numbers it', () =>
    expect(
      scored(fileWith('s', workbookOf([[''], [''], rows[0], [''], rows[1].with(1, 'domian')]))),
    ).rejects.toThrow('row 5: "domian"'));

  it('score each condition on its own sample', () => {
    expect(expected.scores.map(({ labelled }) => labelled)).toEqual(Array(9).fill(12));
  });

  it('give the figures that their definitions do', async () => {
    const units = readCsv(`${out}/iterate/ami/units-2.csv`);
    const labels = units.map(({ unit }) => [
      unit,
      labelOf(unit),
      [...unit].slice(0, 4).join('').trim(),
    ]);
    const { scores } = await scored(saved([['Candidate', 'Label', 'Intended'], ...labels]));
    const { domain, general, distance } = scores.find(({ condition }) => condition === 'ami-2');

    const isGood = ({ unit }) => labelOf(unit) !== 'none';
    const precisions = units.filter(isGood).map(({ score }) => {
      const above = units.filter((other) => Number(other.score) >= Number(score));
      return above.filter(isGood).length / above.length;
    });
    const distances = labels
      .filter(([, label]) => label === 'none')
      .map(([unit, , meant]) => [...unit].length - [...meant].length);
    expect(general.lrap).toBeCloseTo(total(precisions) / precisions.length, 12);
    expect(domain.precision.value).toBe(
      labels.filter(([, label]) => label === 'domain').length / units.length,
    );
    expect(distance).toBeCloseTo(total(distances) / distances.length, 12);
  });

  it.each([
    ['Big5', () => iconv.encode(cellsOf(rows, ','), 'big5')],
    ['GBK', () => iconv.encode(cellsOf(rows, ','), 'gbk')],
    ['Unicode text', () => iconv.encode(`\ufeff${cellsOf(rows, '\t')}`, 'utf16le')],
    ['semicolons and empty rows', () => `sep=;\n${cellsOf(rows, ';')}\r\n;;;;;\r\n`],
    ['a workbook', () => workbookOf(rows)],
    [
      'sorted, under a title',
      () =>
        cellsOf(
          [['Round one'], ...[rows[0], ...rows.slice(1).sort()].map((row) => row.toReversed())],
          ',',
        ),
    ],
    [
      'labels as people type them',
      () =>
        cellsOf(
          relabelled(
            (label, i) =>
              [
                ` ${label.toUpperCase()} `,
                label[0],
                String.fromCharCode(label.charCodeAt(0) + 0xfee0),
              ][i % 3],
          ),
          ',',
        ),
    ],
    [
      'candidates turned into dates',
      () =>
        cellsOf(
          rows.map((row, i) => (i ? row.with(0, '2007/7/3') : row)),
          ',',
        ),
    ],
  ])('read the same when saved as %s', async (_, content) => {
    expect(await scored(fileWith('sheet', content()))).toEqual(expected);
  });

  it('go by the majority, and report agreement', async () => {
    const [first, second] = [saved(rows), saved(rows)];
    const { scores, agreement } = await scored(first, second, saved(relabelled(() => 'domain')));
    expect(scores).toEqual(expected.scores);
    expect(agreement.pairs.map(({ kappa }) => kappa)).toEqual([1, 0, 0]);
    expect(agreement.alpha).toBeLessThan(1);
  });

  it('print a table and write the figures, but replace no file', () => {
    const [sheet, folder] = [saved(relabelled((label, i) => (i === 1 ? '' : label))), folderWith()];
    const { stdout, stderr } = dapei('evaluate', out, sheet, saved(rows), '--out', folder);
    expect(stdout).toMatch(/\nmi-control-2 +12 .*Krippendorff's alpha 1\.000/s);
    expect(stderr).toContain('1 row with no label');
    expect(readdirSync(folder)).toEqual([
      'agreement.csv',
      'distance.svg',
      'evaluation.csv',
      'lrap.svg',
    ]);
    expect(Number(readCsv(`${folder}/evaluation.csv`)[0].general_lrap)).toBeCloseTo(
      expected.scores[0].general.lrap,
      7,
    );

    const labelled = readFileSync(sheet);
    expect(dapei('sheet', out, '--out', sheet).status).toBe(2);
    expect(readFileSync(sheet)).toEqual(labelled);
  });

  it('refuse a mistyped label with its row', () => {
    const { status, stderr } = dapei(
      'evaluate',
      out,
      saved(relabelled((label, i) => (i === 6 ? 'domian' : label))),
    );
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('row 7: "domian" is not a label'),
    ]);
  });

  it.each([
    ['no label', () => saved(relabelled(() => '')), /no row has a label/],
    ['no headings', () => saved(rows.slice(1)), /no row has the headings/],
    [
      'two labels for a candidate',
      () => saved([rows[0], rows[1].with(1, 'none'), rows[1].with(1, 'domain')]),
      /row 3: .* at .*row 2/,
    ],
    [
      "another run's candidate",
      () => saved([...rows, rows[1].with(4, 'c-00000000000000')]),
      /this run has no such candidate/,
    ],
    [
      'half a workbook',
      () => fileWith('a.xlsx', workbookOf(rows).subarray(0, 500)),
      /not a whole Excel workbook/,
    ],
    [
      'an old workbook',
      () => fileWith('a.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex')),
      /Save it as \.xlsx/,
    ],
  ])('refuse a sheet with %s', (_, path, message) =>
    expect(scored(path())).rejects.toThrow(message),
  );

  it("score the run's rankings, and any other, against a term list", () => {
    const glossary = readCsv(`${out}/glossary.csv`).map(({ term }) => term);
    const list = fileWith('terms.txt', [glossary[0], glossary[2], glossary[20], '沒有'].join('\n'));
    const other = fileWith('pairs.tsv', 'left\tright\n甲\t乙\n沒\t有\n');
    const { scores } = JSON.parse(
      dapei('evaluate', out, '--terms', list, '--top', 10, '--json', '--ranking', other).stdout,
    );
    const scoreOf = (name) => scores.find(({ condition }) => condition === name);
    expect(scoreOf('glossary')).toMatchObject({
      ranked: 10,
      hits: 2,
      recall: 0.5,
      lrap: expect.closeTo(5 / 6, 9),
    });
    expect(scoreOf(other)).toMatchObject({ ranked: 2, hits: 1, lrap: 0.5 });
  });
});
