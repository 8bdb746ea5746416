import { rmSync } from 'node:fs';
import { CACHE, condaEnvironment, time, type Timing } from '../training/workshop.ts';

export const OUT = `${CACHE}/out`;

export const dapei = (...args: string[]): string[] => [process.execPath, 'dist/dapei.cjs', ...args];

/** A command that runs a peer's script. */
export function peer(program: string, script: string, ...args: string[]): string[] {
  const prefix =
    process.env.DAPEI_PEERS ?? condaEnvironment('peers', 'python-duckdb', 'numpy', 'r-text2vec');
  return [`${prefix}/bin/${program}`, `bench/peers/${script}`, ...args];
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

export function processorSeconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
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
