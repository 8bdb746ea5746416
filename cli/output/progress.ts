import type { Progress } from '../runner/follow-workflow.ts';
import { duration, tell } from './terminal.ts';

const BAR = 20;
const REDRAW_MS = 200;
const PLAIN_LINE_MS = 15_000;

interface Going extends Progress {
  started: number;
  advanced: number;
}

/** Shows stages, numbered as they end: live lines on a terminal, and plain lines anywhere else. */
export async function showProgress(): Promise<{
  update: (progress: Progress) => void;
  stop: () => void;
}> {
  const live = process.stderr.isTTY ? (await import('./live-line.ts')).logUpdateStderr : undefined;
  const going = new Map<number, Going>();
  const ended = new Set<number>();
  const heading = ({ stages, title }: Progress, number: number) =>
    `[${number}/${stages}] ${title}`.padEnd(30);

  function lineOf(stage: Going, place: number): string {
    const { share, label, started, advanced } = stage;
    const left = (started + (advanced - started) / share - performance.now()) / 1000;
    const filled = Math.floor(share * BAR);
    const parts = [
      heading(stage, ended.size + place + 1),
      live && '█'.repeat(filled) + '░'.repeat(BAR - filled),
      `${Math.floor(100 * share)}%`,
      share > 0 && left > 0 && `${duration(left)} left`,
      label,
    ];
    return parts.filter(Boolean).join(' ');
  }
  const draw = () => going.size > 0 && (live ?? tell)([...going.values()].map(lineOf).join('\n'));
  const timer = setInterval(draw, live ? REDRAW_MS : PLAIN_LINE_MS).unref();

  return {
    update(progress) {
      const now = performance.now();
      const { stage, share } = progress;
      if (ended.has(stage)) {
        for (const stages of [going, ended]) stages.clear();
        live?.clear();
        tell('Some cached work was lost. Starting over, with what is left of it.');
      }
      const before = going.get(stage);
      const started = before?.started ?? now;
      const advanced = before?.share === share ? before.advanced : now;
      if (share < 1) return void going.set(stage, { ...progress, started, advanced });
      going.delete(stage);
      live?.clear();
      tell(`${heading(progress, ended.add(stage).size)} ${duration((now - started) / 1000)}`);
    },
    stop() {
      clearInterval(timer);
      live?.clear();
      live?.done();
    },
  };
}
