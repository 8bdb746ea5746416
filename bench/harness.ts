import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';

/** Holds the public corpora and gold data that `docs/benchmarks.md` lists. */
export const MATERIAL = resolve(process.env.DAPEI_MATERIAL ?? '../shared');
export const CACHE = resolve(process.env.DAPEI_BENCH_CACHE ?? '.cache/bench');
export const JUDGMENTS = `${MATERIAL}/corpora/judgments`;
export const OUT = `${CACHE}/out`;

export interface Timing {
  seconds: number;
  megabytes: number;
  output: string;
}

export const dapei = (...args: string[]): string[] => [process.execPath, 'dist/dapei.cjs', ...args];

/** The folder of some conda-forge packages, which are installed on first use. */
export function condaEnvironment(name: string, ...packages: string[]): string {
  const prefix = `${CACHE}/${name}`;
  if (!existsSync(prefix))
    time(['micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', ...packages]);
  return prefix;
}

/** A command that runs a peer's script. */
export function peer(program: string, script: string, ...args: string[]): string[] {
  const prefix =
    process.env.DAPEI_PEERS ?? condaEnvironment('peers', 'python-duckdb', 'numpy', 'r-text2vec');
  return [`${prefix}/bin/${program}`, `bench/peers/${script}`, ...args];
}

/** Runs a whole process under GNU time. */
export function time(command: string[], outputFile?: string): Timing {
  const usage = `${CACHE}/usage`;
  const output = outputFile === undefined ? 'pipe' : openSync(outputFile, 'w');
  // A machine may pin OpenBLAS to an old kernel, which would slow NumPy unfairly.
  const env = {
    ...process.env,
    LANG: 'C.UTF-8',
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
  };
  const started = performance.now();
  const run = spawnSync('/usr/bin/time', ['-f', '%M', '-o', usage, ...command], {
    env,
    stdio: ['ignore', output, 'pipe'],
    maxBuffer: 1 << 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (output !== 'pipe') closeSync(output);
  if (run.status !== 0)
    throw new Error(`${command.join(' ')} failed: ${String(run.error ?? run.stderr)}`);
  return {
    seconds,
    megabytes: Number(readFileSync(usage, 'utf8')) / 1024,
    output: String(run.stdout ?? ''),
  };
}

/** Each command's median run. The commands take turns, and each starts with no cache. */
export function race(commands: string[][], runs: number): Timing[] {
  const timings = commands.map((): Timing[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [i, command] of commands.entries()) {
      rmSync(OUT, { recursive: true, force: true });
      timings[i].push(time(command));
    }
  }
  return timings.map((all) => all.sort((a, b) => a.seconds - b.seconds)[runs >> 1]);
}

/** The path of an input that is made once. */
export function cached(name: string, make: (path: string) => unknown): string {
  const path = `${CACHE}/${name}`;
  if (!existsSync(path)) {
    make(`${path}.part`);
    renameSync(`${path}.part`, path);
  }
  return path;
}

export const shown = ({ seconds, megabytes }: Timing): string =>
  `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeading(...cells: string[]): void {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}
