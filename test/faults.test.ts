import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { describe, expect, it } from 'vitest';
import { seededRandom, shuffle } from '../shared/base/arrays/random.ts';
import { folderStore } from '../shared/store/folder-store.ts';
import { chainedText, hanWords } from './support/corpora.ts';
import {
  copyOf,
  filesBelow,
  fileWith,
  folderWith,
  readCsv,
  readJson,
  resultsOf,
} from './support/files.ts';
import { CLI, dapei, runCli, runJob } from './support/run.ts';

const corpus = fileWith('a.txt', chainedText(1, 6000, hanWords(60)));
const FLAGS = [
  '--shard-size',
  '30k',
  '--iterate-rounds',
  '3',
  '--grid-step',
  '0.25',
  '--grid-top',
  '5',
];
const unbroken = runCli(corpus, ...FLAGS);
const expected = resultsOf(unbroken);
const argsFor = (out) => ['run', corpus, '--out', out, ...FLAGS];

function expectToResume(out) {
  expect(dapei(...argsFor(out))).toMatchObject({ status: 0 });
  expect(resultsOf(out)).toEqual(expected);
}

/** Starts the run, and resolves once it has finished this many stages. */
async function startUntil(out, stages) {
  const child = spawn(process.execPath, [CLI, ...argsFor(out)]);
  const exit = once(child, 'exit');
  let printed = '';
  await new Promise((resolve) => {
    child.stderr.on('data', (data) => (printed += data).includes(`[${stages}/`) && resolve());
    exit.then(resolve);
  });
  return { child, exit };
}

describe('the same command again gives the bytes of an unbroken run', () => {
  it('after kill -9 at one moment after another', async () => {
    const out = folderWith();
    const random = seededRandom(9);
    for (const stages of [1, 2, 3, 4, 5, 6, 7, 8, 9]) {
      const { child, exit } = await startUntil(out, stages);
      setTimeout(() => child.kill('SIGKILL'), 60 * random());
      await exit;
    }
    expectToResume(out);
  });

  it('after Ctrl-C, which stops the run before its end', async () => {
    const out = folderWith();
    const { child, exit } = await startUntil(out, 2);
    child.kill('SIGINT');
    expect(await exit).toEqual([null, 'SIGINT']);
    expect(existsSync(`${out}/run.json`)).toBe(false);
    expectToResume(out);
  });

  it('after a full disk', () => {
    const out = folderWith();
    const limited = spawnSync(
      'sh',
      ['-c', 'ulimit -f 300; exec "$@"', 'sh', process.execPath, CLI, ...argsFor(out)],
      { encoding: 'utf8' },
    );
    expect(limited).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/the disk is full.*same command again/),
    });
    expectToResume(out);
  });

  it('after a worker ran out of memory', () => {
    const words = fileWith(
      'words.txt',
      Array.from({ length: 700_000 }, (_, i) => `詞${i}\n`).join(''),
    );
    const args = [
      'run',
      fileWith('a.txt', '甲 乙\n'),
      '--out',
      folderWith(),
      '--only',
      'pairs',
      '--user-dictionary',
      words,
    ];
    const starved = spawnSync(process.execPath, ['--max-old-space-size=48', CLI, ...args], {
      encoding: 'utf8',
    });
    expect(starved).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('ran out of memory'),
    });
    expect(dapei(...args)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('2 words'),
    });
  });

  it.each([
    ['cut short', (path) => truncateSync(path, statSync(path).size >> 1)],
    [
      'changed',
      (path) =>
        writeFileSync(
          path,
          readFileSync(path).map((byte, i, all) => (i === all.length >> 1 ? byte ^ 1 : byte)),
        ),
    ],
    ['deleted', (path) => rmSync(path)],
  ])('after files in work/ were %s', (how, damage) => {
    const out = copyOf(unbroken);
    const files = shuffle(filesBelow(`${out}/work`), seededRandom(how.length));
    for (const file of files.slice(0, files.length / 4)) damage(`${out}/work/${file}`);
    expectToResume(out);
    // The run used the copied cache, and not one under other names.
    expect(readdirSync(`${out}/work`)).toEqual(readdirSync(`${unbroken}/work`));
  });
});

describe('the cache', () => {
  it('recounts nothing for other grid settings', async () => {
    const out = await runJob(corpus, {
      only: ['grid', 'iterate'],
      gridStep: 1,
      gridTop: 5,
      iterateRounds: 2,
    });
    const written = [];
    const watched = {
      ...folderStore,
      write: (location, chunks) => (written.push(location), folderStore.write(location, chunks)),
    };
    await runJob(corpus, { out, only: ['grid'], gridStep: 0.5, gridTop: 5 }, watched);
    expect(written.filter((location) => /work\/grid-search/.test(location))).not.toEqual([]);
    expect(written.filter((location) => /work\/(cut|read|count|score)-/.test(location))).toEqual(
      [],
    );
  });

  it.each([
    [{ userDictionary: fileWith('words.txt', '刀子\n') }, {}],
    [{ dedupe: true }, {}],
    [{ skipLearning: false }, { resegment: true, skipLearning: true, only: ['pairs'] }],
  ])('does no stage twice when %j needs parts that were spent', async (options, earlier) => {
    const settings = { only: ['report'], shardSize: 30_000, ...earlier };
    const out = await runJob(corpus, settings);
    let starts = 0;
    const watched = {
      ...folderStore,
      write: (location, chunks) => (
        location.endsWith('journal-start') && starts++,
        folderStore.write(location, chunks)
      ),
    };
    await runJob(corpus, { ...settings, ...options, out }, watched);
    expect(starts).toBe(1);
  });

  it('sees a change to an input that keeps its size and time', async () => {
    const file = fileWith('a.txt', '甲 乙\n'.repeat(5));
    utimesSync(file, 1e9, 1e9);
    const out = await runJob(file);
    writeFileSync(file, '丙 丁\n'.repeat(5));
    utimesSync(file, 1e9, 1e9);
    expect(readCsv(`${await runJob(file, { out })}/pairs.csv`)).toMatchObject([
      { left: '丙', right: '丁' },
    ]);
  });

  it('sees a changed option, and leaves no table of the earlier run', async () => {
    const out = await runJob(corpus, { only: ['iterate'], iterateRounds: 2 });
    expect(resultsOf(await runJob(corpus, { out, minCount: 9 }))).toEqual(
      resultsOf(await runJob(corpus, { minCount: 9 })),
    );
    expect(existsSync(`${out}/iterate`)).toBe(false);
  });
});

describe('the run folder', () => {
  it('keeps the earlier run whole when the next one fails', async () => {
    const out = await runJob(corpus);
    const before = [resultsOf(out), readJson(`${out}/run.json`)];
    await expect(runJob(fileWith('a.jsonl', '{'), { out })).rejects.toThrow(/JSON/);
    expect([resultsOf(out), readJson(`${out}/run.json`)]).toEqual(before);
  });

  it.each(['pairs.csv', 'run.json', 'iterate/ami/rounds.csv'])(
    'is refused if a %s of the user’s is in the way',
    async (path) => {
      const out = folderWith({ [path]: 'mine' });
      await expect(runJob(corpus, { out, only: ['iterate'], iterateRounds: 1 })).rejects.toThrow(
        `${path} is in the way`,
      );
      expect(readFileSync(`${out}/${path}`, 'utf8')).toBe('mine');
    },
  );

  it('keeps the user’s other files', async () => {
    const mine = { 'notes.txt': 'a', 'iterate/ami/labels.csv': 'b', 'work/draft.txt': 'c' };
    const out = await runJob(corpus, {
      out: folderWith(mine),
      only: ['iterate'],
      iterateRounds: 1,
    });
    await runJob(corpus, { out });
    for (const [path, text] of Object.entries(mine))
      expect(readFileSync(`${out}/${path}`, 'utf8')).toBe(text);
  });

  it('sets aside a table that the user has edited', async () => {
    const out = await runJob(corpus);
    const table = readFileSync(`${out}/pairs.csv`, 'utf8');
    appendFileSync(`${out}/pairs.csv`, 'my note\n');
    await runJob(corpus, { out });
    expect(readFileSync(`${out}/pairs.csv`, 'utf8')).toBe(table);
    expect(readFileSync(`${out}/edited/1/pairs.csv`, 'utf8')).toBe(`${table}my note\n`);
    expect(readJson(`${out}/run.json`).notes.join()).toContain('edited/1/pairs.csv');
  });

  it('is not read as corpus when it lies inside the input', async () => {
    const folder = folderWith({ 'a.txt': '甲 乙\n'.repeat(5) });
    for (const out of ['first', 'first', 'second']) {
      expect(
        readJson(`${await runJob(folder, { out: `${folder}/${out}` })}/run.json`).totals.words,
      ).toBe(10);
    }
    await expect(runJob(folder, { out: folder })).rejects.toThrow(/both an input and a run folder/);
  });

  it('is refused while another run is using it', async () => {
    const out = folderWith();
    const { child, exit } = await startUntil(out, 1);
    child.kill('SIGSTOP');
    const second = dapei(...argsFor(out));
    child.kill('SIGCONT');
    expect(second).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('in use by another run'),
    });
    expect(await exit).toEqual([0, null]);
    expect(resultsOf(out)).toEqual(expected);
  });

  it('is refused if a newer version wrote it', async () => {
    const out = await runJob(corpus);
    writeFileSync(
      `${out}/run.json`,
      JSON.stringify({ ...readJson(`${out}/run.json`), format: 99 }),
    );
    for (const args of [argsFor(out), ['collocates', out, '刀']]) {
      expect(dapei(...args)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/newer dapei.*Upgrade/),
      });
    }
  });
});
