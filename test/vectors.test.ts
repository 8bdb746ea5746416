import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { findFile } from '../shared/input/word-list.ts';
import { networkSvg } from '../shared/products/vectors/network-svg.ts';
import { readVectors } from '../shared/products/vectors/read-vectors.ts';
import { folderStore } from '../shared/store/folder-store.ts';
import { chainedText, hanWords } from './support/corpora.ts';
import { fileWith, folderWith, readCsv } from './support/files.ts';
import { dapei, runCli, runJob } from './support/run.ts';

async function vectorsIn(path, words) {
  const { dimensions, values } = await readVectors(
    folderStore,
    await findFile(folderStore, path),
    words,
  );
  return words.map((_, i) => [...values.subarray(i * dimensions, (i + 1) * dimensions)]);
}

const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
const WORDS = hanWords(60);
const corpus = fileWith('corpus.txt', chainedText(1, 6000, WORDS));

describe('a .vec file', () => {
  const TEXT = '3 2\n林 0.5 -1 \n的 2 3 \n三 1e-1 4 \n';
  it.each([
    ['as fastText writes it', TEXT],
    ['gzipped', gzipSync(TEXT)],
    ['with no header or last line break', TEXT.slice(4).trim()],
    ['with a byte order mark and CRLF', `\ufeff${TEXT.replaceAll('\n', '\r\n')}\r\n`],
    ['past many reads', `${'其他 1 1\n'.repeat(60_000)}${TEXT.slice(4)}`],
  ])('is read %s', async (_, content) => {
    expect(await vectorsIn(fileWith('v.vec', content), ['三', '浦春馬', '林'])).toEqual([
      [Math.fround(0.1), 4],
      [0, 0],
      [0.5, -1],
    ]);
  });

  it.each([
    ['3 2\n的 1 2\n林 1\n', /v\.vec, line 3: expected a word and 2 numbers/],
    ['3 2\n的 1 2\n林 1 2\n', /has 2 vectors, but its first line says 3/],
    ['This is no vector\n', /line 1: expected a word/],
    ['', /holds no word vectors/],
  ])('is refused if it reads %j', async (content, message) => {
    await expect(vectorsIn(fileWith('v.vec', content), ['林'])).rejects.toThrow(message);
  });
});

describe.skipIf(spawnSync('fasttext').error)('a fastText model', () => {
  function train(...flags) {
    const output = `${folderWith()}/model`;
    const options = '-dim 7 -epoch 1 -bucket 50000 -thread 1 -verbose 0'.split(' ');
    execFileSync('fasttext', [
      'skipgram',
      '-input',
      corpus,
      '-output',
      output,
      ...options,
      ...flags,
    ]);
    return `${output}.bin`;
  }

  it.each(['-minn 1 -maxn 3', '-minn 5 -maxn 5', '-maxn 0'])(
    'gives what print-word-vectors does, for unseen words too: %s',
    async (flags) => {
      const model = train(...flags.split(' '));
      const words = [...WORDS.slice(0, 6), '浦春馬', '浦友', '𠮷田é', 'abcdefg'];
      const expected = execFileSync('fasttext', ['print-word-vectors', model], {
        input: words.join('\n'),
        encoding: 'utf8',
      })
        .trim()
        .split('\n')
        .map((line) =>
          line
            .trim()
            .split(' ')
            .slice(1)
            .map((x) => expect.closeTo(Number(x), 4)),
        );
      expect(await vectorsIn(model, words)).toEqual(expected);
      const zipped = fileWith('model.bin.gz', gzipSync(readFileSync(model)));
      expect(await vectorsIn(zipped, words)).toEqual(expected);
    },
  );

  it('is refused if it is cut short', async () => {
    const bytes = readFileSync(train());
    for (const length of [50, 300, bytes.length >> 1]) {
      const short = fileWith('model.bin', bytes.subarray(0, length));
      await expect(vectorsIn(short, WORDS)).rejects.toThrow(/cut short/);
    }
  });
});

describe('dapei network', () => {
  const [node] = WORDS;
  const networkOf = (out, ...flags) =>
    JSON.parse(dapei('network', out, node, '--json', ...flags).stdout);
  const edgesBy = (nodes, vectorOf) =>
    nodes.flatMap((a, source) =>
      nodes.flatMap((b, target) => {
        const expected = cosine(vectorOf(a.word), vectorOf(b.word));
        return source < target && expected >= 5e-5
          ? [{ source, target, cosine: expect.closeTo(expected, 3) }]
          : [];
      }),
    );

  it("takes the paper's collocates, and vectors from the corpus", async () => {
    const out = await runJob(corpus, { only: ['collocations'] });
    const pairs = readCsv(`${out}/pairs.csv`);
    const own = pairs
      .filter(({ left }) => left === node)
      .sort((a, b) => (a.right < b.right ? -1 : 1));
    const tops = ['mi', 'mi3', 'mi_log_f', 't', 'log_dice', 'delta_p_1_2', 'delta_p_2_1'].map(
      (name) => own.toSorted((a, b) => b[name] - a[name]).slice(0, 20),
    );
    const chosen = own.filter((pair) => tops.filter((top) => top.includes(pair)).length >= 3);
    const missplit = readCsv(`${out}/missplits.csv`).map(({ left, right }) => `${left} ${right}`);
    const { nodes, edges } = networkOf(out);
    expect(chosen.length).toBeLessThan(own.length);
    expect(nodes.map(({ word, kind }) => [word, kind])).toEqual([
      [node, 'node'],
      ...chosen
        .filter(({ right }) => right !== node)
        .map(({ right }) => [right, missplit.includes(`${node} ${right}`) ? 'missplit' : 'sound']),
    ]);

    const weight = (a, b) =>
      Math.max(0, pairs.find(({ left, right }) => left === a && right === b)?.mi ?? 0);
    const vectors = new Map(
      WORDS.map((word) => [
        word,
        WORDS.flatMap((other) => [other === node ? 0 : weight(other, word), weight(word, other)]),
      ]),
    );
    expect(edges).toEqual(edgesBy(nodes, (word) => vectors.get(word)));
    expect(edges.length).toBeGreaterThan(20);
  });

  it('takes --vectors, and leaves a word with none isolated', () => {
    const vectorOf = (word) => (word.length > 1 ? [0, 0] : [1, (word.charCodeAt(0) % 7) - 3]);
    const lines = WORDS.filter((word) => word.length === 1).map(
      (word) => `${word} ${vectorOf(word).join(' ')}\n`,
    );
    const vectors = fileWith('v.vec', lines.join(''));
    const out = runCli(corpus, '--only', 'collocations', '--vectors', vectors);
    const { nodes, edges } = networkOf(out, '--side', 'left');
    expect(nodes.some(({ word }) => word.length > 1)).toBe(true);
    expect(edges).toEqual(edgesBy(nodes, vectorOf));
    expect(dapei('network', out, node).stdout).toMatch(/^<svg .*<\/svg>\n$/s);
    expect(dapei('network', out, '無')).toMatchObject({ status: 2, stdout: '' });
  });

  it('names the remedy for a run without verdicts', async () => {
    const { status, stderr } = dapei('network', await runJob(corpus), node);
    expect([status, stderr]).toEqual([2, expect.stringContaining('collocations among --only')]);
  });

  it('draws three colours, widths by cosine, and words as text', () => {
    const svg = networkSvg({
      nodes: [
        { word: '三', kind: 'node' },
        { word: '<script>次', kind: 'sound' },
        { word: '浦春馬', kind: 'missplit', repair: '三浦春馬' },
      ],
      edges: [
        { source: 0, target: 1, cosine: 0.6 },
        { source: 1, target: 2, cosine: 0.2 },
      ],
    });
    const { document } = parseHTML(`<html><body>${svg}</body></html>`);
    const all = (selector, name) =>
      [...document.querySelectorAll(selector)].map((element) => element.getAttribute(name));
    expect(new Set(all('g circle', 'fill')).size).toBe(3);
    expect(all('line', 'stroke-width').map(Number)).toEqual([2, 6]);
    expect(document.querySelector('.sound text').textContent).toBe('<script>次');
    expect(svg).not.toContain('NaN');
  });
});
