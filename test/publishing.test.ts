import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { openRun } from '../cli/library.ts';
import { takeLock } from '../shared/run/lock.ts';
import { RunFolder } from '../shared/run/run-folder.ts';
import { folderStore } from '../shared/store/folder-store.ts';
import { chainedText, hanWords } from './support/corpora.ts';
import { copyOf, filesBelow, fileWith, folderWith, readJson, resultsOf } from './support/files.ts';
import { CLI, runJob } from './support/run.ts';

const TEXT = chainedText(1, 1500, hanWords(60));
const corpus = fileWith('a.txt', TEXT);
const notesOf = (out) => readJson(`${out}/run.json`).notes.join('\n');
const privateFiles = (out) => filesBelow(out).filter((path) => /^\.dapei\/|\.tmp$/.test(path));

/** The folder store, with `before` called ahead of each operation that changes the run folder. */
function watched(before) {
  const store = { ...folderStore };
  for (const name of ['write', 'copy', 'link', 'remove', 'removeAll']) {
    store[name] = async (...args) => {
      const target = ['copy', 'link'].includes(name) ? args[1] : args[0];
      if (!/\/work\/|\/locks\//.test(target)) await before(target);
      return folderStore[name](...args);
    };
  }
  return store;
}

/** The record's settings and every result, as a query would read them. */
async function asQueried(out) {
  const run = await RunFolder.open(folderStore, out);
  const files = {};
  for (const path of run.record.files) {
    const bytes = await run.at(path, (location) => folderStore.read(location));
    files[path] = bytes?.toString(path.endsWith('.bin') ? 'base64' : 'utf8');
  }
  return { minCount: run.record.job.minCount, files };
}

describe('a run that replaces another', async () => {
  // It changes files, adds one and removes some.
  const next = {
    only: ['iterate'],
    iterateRounds: 1,
    minCount: 6,
    stopWords: fileWith('stop.txt', hanWords(1)[0]),
  };
  const earlier = await runJob(corpus, { only: ['iterate'], iterateRounds: 2 });
  const fail = () => Promise.reject(new Error('planted'));
  await runJob(corpus, { ...next, out: earlier }, watched(fail)).catch(() => undefined);

  const old = { minCount: 4, files: resultsOf(earlier) };
  const fresh = { minCount: 6, files: resultsOf(await runJob(corpus, next)) };
  let operations = 0;
  const count = watched(() => operations++);
  await runJob(corpus, { ...next, out: copyOf(earlier) }, count);

  it('shows a query the old run or the new one at every moment', async () => {
    const out = copyOf(earlier);
    const seen = new Set();
    const look = async () => {
      const found = await asQueried(out);
      expect(found).toEqual(found.minCount === 4 ? old : fresh);
      seen.add(found.minCount);
    };
    await runJob(corpus, { ...next, out }, watched(look));
    expect([...seen]).toEqual([4, 6]);
    expect(privateFiles(out)).toEqual([]);
  });

  it('leaves one run whole in the folder itself, whichever operation fails', async () => {
    expect(operations).toBeGreaterThan(25);
    for (let faulty = 0; faulty < operations; faulty++) {
      const out = copyOf(earlier);
      let done = 0;
      const store = watched(() => done++ === faulty && fail());
      const whole = await runJob(corpus, { ...next, out }, store).then(
        () => fresh,
        () => old,
      );
      expect(await asQueried(out), `operation ${faulty}`).toEqual(whole);
      expect(resultsOf(out), `operation ${faulty}`).toEqual(whole.files);
    }
  });

  it('answers queries, and is finished by the next run, wherever it dies', async () => {
    for (let last = 0; last < operations; last++) {
      const out = copyOf(earlier);
      let done = 0;
      const store = watched(() => done++ >= last && fail());
      await runJob(corpus, { ...next, out }, store).catch(() => undefined);
      expect([old, fresh], `operation ${last}`).toContainEqual(await asQueried(out));
      await runJob(corpus, { ...next, out });
      expect([resultsOf(out), privateFiles(out)], `operation ${last}`).toEqual([fresh.files, []]);
    }
  });

  it('puts everything back if one folder cannot be written', async () => {
    const out = copyOf(earlier);
    const store = watched((target) => target.startsWith(`${out}/iterate/`) && fail());
    await expect(runJob(corpus, { ...next, out }, store)).rejects.toThrow('planted');
    expect([resultsOf(out), privateFiles(out)]).toEqual([old.files, []]);
  });

  it('keeps an edit that was made after it died', async () => {
    const out = copyOf(earlier);
    let dead = false;
    const store = watched((target) => (dead ||= target === `${out}/run.json`) && fail());
    await expect(runJob(corpus, { ...next, out }, store)).rejects.toThrow('planted');
    fs.appendFileSync(`${out}/pairs.csv`, 'my note\n');
    await runJob(corpus, { ...next, out });
    expect(fs.readFileSync(`${out}/edited/1/pairs.csv`, 'utf8')).toMatch(/my note\n$/);
  });

  it('is never taken for the old one by whoever had that open', async () => {
    const out = copyOf(earlier);
    const [opened, run] = [await RunFolder.open(folderStore, out), await openRun(out)];
    await runJob(corpus, { ...next, out });
    await expect(opened.read('pairs.csv')).rejects.toMatchObject({ name: 'RunReplaced' });
    expect(Math.min(...(await run.pairs()).map(({ count }) => count))).toBe(6);
    expect(run.record.job.minCount).toBe(6);
  });

  it('keeps the earlier run when the disk fills as it publishes', async () => {
    const big = fileWith('a.txt', chainedText(2, 9000, hanWords(300)));
    const out = folderWith();
    const args = [process.execPath, CLI, 'run', big, '--out', out, '--only', 'pairs'];
    const under = (limit) =>
      spawnSync('sh', ['-c', `ulimit -f ${limit}; exec "$@"`, 'sh', ...args]);
    expect(under('unlimited').status).toBe(0);
    const before = await asQueried(out);
    expect(String(under(30).stderr)).toMatch(/pairs.(csv|bin): the disk is full/);
    expect([await asQueried(out), privateFiles(out)]).toEqual([before, []]);
  });
});

describe('what is the user’s', () => {
  it.each([
    ['run.json is gone', () => undefined],
    [
      'run.json is gone from a folder of 0.2.0',
      (out) => {
        const { format, files } = readJson(`${out}/.dapei.json`);
        fs.writeFileSync(`${out}/.dapei.json`, JSON.stringify({ format, files }));
      },
    ],
  ])('an edited result is kept although %s', async (_, age) => {
    const out = await runJob(corpus);
    age(out);
    fs.rmSync(`${out}/run.json`);
    fs.writeFileSync(`${out}/pairs.csv`, 'mine');
    await runJob(corpus, { out });
    expect(filesBelow(`${out}/edited`)).toEqual(['1/pairs.csv']);
    expect(fs.readFileSync(`${out}/edited/1/pairs.csv`, 'utf8')).toBe('mine');
  });

  it('a result is never both read and replaced, by whatever path', async () => {
    const out = await runJob(corpus);
    const before = resultsOf(out);
    const folder = folderWith({ 'a.txt': TEXT });
    fs.symlinkSync(`${out}/pairs.csv`, `${folder}/link.csv`);
    for (const [input, options] of [
      [corpus, { userDictionary: `${out}/pairs.csv` }],
      [corpus, { stopWords: `${folder}/link.csv` }],
      [corpus, { reference: `${out}/./pairs.csv` }],
      [folder, {}],
    ])
      await expect(runJob(input, { ...options, out })).rejects.toThrow(/both read and replace/);
    expect(resultsOf(out)).toEqual(before);
  });
});

describe('a run of fewer products', async () => {
  const settings = { iterateRounds: 1, gridStep: 1 };
  const whole = await runJob(corpus, { ...settings, only: undefined });
  const all = resultsOf(whole);

  it.each([['pairs'], ['collocations'], ['glossary'], ['report']])(
    'keeps all that is still true, for --only %s',
    async (product) => {
      const out = copyOf(whole);
      fs.rmSync(`${out}/work`, { recursive: true });
      for (const shardSize of [5000, 9000]) {
        await runJob(corpus, { ...settings, out, only: [product], shardSize });
        expect((await asQueried(out)).files).toEqual(all);
        expect(notesOf(out)).toMatch(/Kept .*grid\/.*report\.html/);
      }
    },
  );

  it('removes, and names, what a changed setting has made untrue', async () => {
    const out = await runJob(corpus, { ...settings, out: copyOf(whole), gridStep: 0.5 });
    const left = Object.entries(all).filter(([path]) => !/^(grid\/|report)/.test(path));
    expect(resultsOf(out)).toEqual(Object.fromEntries(left));
    expect(notesOf(out)).toMatch(/Removed.*: grid\/, report\.html\./);
  });

  it('removes a glossary that other stop words would change, and keeps the details of what stays', async () => {
    const stopWords = fileWith('stop.txt', '被告\n');
    const out = await runJob(corpus, { ...settings, out: copyOf(whole), stopWords });
    expect(notesOf(out)).toMatch(/Removed.*glossary\.csv/);
    const detailsOf = (run) => JSON.parse(fs.readFileSync(`${run}/run.json`, 'utf8')).details;
    expect(detailsOf(whole).grid).toBeDefined();
    const fewer = await runJob(corpus, { ...settings, out: copyOf(whole) });
    expect(detailsOf(fewer)).toEqual(detailsOf(whole));
  });

  it('goes by the text of the corpus, wherever it now lies, and keeps only what is there', async () => {
    const out = copyOf(whole);
    fs.rmSync(`${out}/grid`, { recursive: true });
    await runJob(fileWith('a.txt', TEXT), { ...settings, out });
    const left = Object.entries(all).filter(([path]) => !path.startsWith('grid/'));
    expect((await asQueried(out)).files).toEqual(Object.fromEntries(left));
    expect(notesOf(out)).not.toMatch(/grid|Removed/);
  });

  it('keeps nothing of another corpus', async () => {
    const other = fileWith('a.txt', TEXT.slice(200));
    const out = await runJob(other, { ...settings, out: copyOf(whole) });
    expect(resultsOf(out)).toEqual(resultsOf(await runJob(other)));
    expect(notesOf(out)).toMatch(/Removed.*glossary\.csv.*part of index\//);
  });
});

describe('the cache', () => {
  const holds = (out, text) =>
    filesBelow(out).some((path) => fs.readFileSync(`${out}/${path}`).includes(text));

  it('holds no text that has been deleted from the corpus', async () => {
    const file = fileWith('a.txt', `${TEXT}機密 名單\n`);
    const out = await runJob(file, { only: ['iterate'], iterateRounds: 1 });
    expect(holds(out, '機密')).toBe(true);
    fs.writeFileSync(file, TEXT);
    expect(holds(await runJob(file, { out }), '機密')).toBe(false);
  });

  it('drops the work on an earlier corpus even if the run fails', async () => {
    const file = fileWith('a.txt', `${TEXT}機密 名單\n`);
    const out = folderWith();
    const failing = watched(() => Promise.reject(new Error('planted')));
    await expect(runJob(file, { out }, failing)).rejects.toThrow('planted');
    expect(holds(out, '機密')).toBe(true);
    fs.writeFileSync(file, TEXT);
    await expect(runJob(file, { out }, failing)).rejects.toThrow('planted');
    expect(holds(out, '機密')).toBe(false);
  });

  it('is no larger after many settings than after the last alone', async () => {
    const out = folderWith();
    for (const options of [{ minCount: 2 }, { fold: true }, { shardSize: 5000 }, {}])
      await runJob(corpus, { ...options, out });
    expect(filesBelow(`${out}/work`)).toEqual(filesBelow(`${await runJob(corpus)}/work`));
  });
});

describe('the lock', () => {
  it('holds for a living process, however long it has been silent', async () => {
    const out = folderWith();
    let refusal;
    const store = watched(async () => {
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 86_400_000 });
      refusal ??= await runJob(corpus, { out }).catch((error) => error.message);
      vi.useRealTimers();
    });
    await runJob(corpus, { out }, store);
    expect(refusal).toMatch(`in use by another run (process ${process.pid}`);
  });

  it('stops a run that another machine has taken for dead', async () => {
    const out = folderWith();
    let second;
    const store = {
      ...folderStore,
      async write(location, chunks) {
        if (location.endsWith('/pairs.csv') && !second) {
          const [lock] = await folderStore.list(`${out}/.dapei/locks`);
          const distant = { ...readJson(lock.location), process: undefined, expires: 0 };
          fs.writeFileSync(lock.location, JSON.stringify(distant));
          second = resultsOf(await runJob(corpus, { out, minCount: 9 }));
        }
        return folderStore.write(location, chunks);
      },
    };
    await expect(runJob(corpus, { out }, store)).rejects.toThrow(/Another run took over/);
    expect(resultsOf(out)).toEqual(second);
  });

  it('goes to one of several runs that start together', async () => {
    const out = folderWith();
    const taking = ['b', 'a', 'c'].map((id) =>
      takeLock(folderStore, out, { id, leaseSeconds: 60 }),
    );
    const states = (await Promise.allSettled(taking)).map(({ status }) => status);
    expect(states.sort()).toEqual(['fulfilled', 'rejected', 'rejected']);
  });
});

describe('every file under an input is read, or named', () => {
  const LINES = '甲 乙\n'.repeat(5);
  const read = async (input) => {
    const { totals, notes } = readJson(`${await runJob(input)}/run.json`);
    return [totals.words, notes.join()];
  };

  it.runIf(process.platform === 'linux')('with names in Big5 or GBK', async () => {
    const folder = folderWith();
    const at = (...bytes) => Buffer.concat([`${folder}/`, ...bytes].map((b) => Buffer.from(b)));
    fs.mkdirSync(at([0xb3, 0x5c]));
    for (const name of [[0xa7, 0x50], [0xa8, 0x50], '判決'])
      fs.writeFileSync(at([0xb3, 0x5c], '/', name, '.txt'), LINES);
    expect(await read(folder)).toEqual([30, '']);
  });

  it('beside a broken link', async () => {
    const folder = folderWith({ 'a.txt': LINES });
    fs.symlinkSync('gone.txt', `${folder}/b.txt`);
    expect(await read(folder)).toEqual([10, expect.stringContaining('b.txt')]);
  });

  it('in a folder that once served as --out', async () => {
    const folder = folderWith({ 'a.txt': LINES, 'old/b.txt': LINES, 'old/work/c.txt': LINES });
    await runJob(corpus, { out: `${folder}/old` });
    expect(await read(folder)).toEqual([30, expect.stringContaining('old/')]);
    expect(await read(`${folder}/old`)).toEqual([20, expect.stringContaining('old/')]);
  });

  it('beside a run that never finished', async () => {
    const folder = folderWith({ 'a.txt': LINES });
    const dead = watched(() => Promise.reject(new Error('planted')));
    await expect(runJob(corpus, { out: `${folder}/run` }, dead)).rejects.toThrow('planted');
    expect(await read(folder)).toEqual([10, expect.stringContaining('run/')]);
  });
});

it.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s leaves no copy of piped text', async (signal) => {
  const TMPDIR = folderWith();
  const env = { ...process.env, TMPDIR };
  const child = spawn(process.execPath, [CLI, 'segment', '-'], { env });
  const exit = once(child, 'exit');
  child.stdin.write(TEXT.slice(0, 100));
  while (filesBelow(TMPDIR).length === 0) await sleep(10);
  child.kill(signal);
  expect([await exit, fs.readdirSync(TMPDIR)]).toEqual([[null, signal], []]);
});
