// What a command does when it is told to stop: by Ctrl-C, by `kill`, or by its terminal closing.
// @shared-bundle: one handler must know all that there is to do.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const folders: string[] = [];
/** What must come to rest before the process ends. */
let windDown: (() => Promise<unknown>) | undefined;

function removeFolders(): void {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Ends by the signal itself, as a shell expects. A second signal does not wait. */
function onSignal(signal: NodeJS.Signals): void {
  const waiting = windDown?.() ?? Promise.resolve();
  windDown = undefined;
  void waiting.finally(() => {
    removeFolders();
    process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

function listen(): void {
  if (process.listeners('exit').includes(removeFolders)) return;
  process.on('exit', removeFolders);
  for (const signal of SIGNALS) process.on(signal, onSignal);
}

/** A new folder that goes when the process ends. */
export function temporaryFolder(): string {
  listen();
  const folder = mkdtempSync(join(tmpdir(), 'dapei-'));
  folders.push(folder);
  return folder;
}

/** Does work that a signal aborts, and waits for. It then never settles, since the process ends. */
export function stoppable<T>(
  work: (signal: AbortSignal) => Promise<T>,
  onStopped?: () => void,
): Promise<T> {
  listen();
  const stop = new AbortController();
  const working = work(stop.signal);
  windDown = () => (stop.abort(), working.then(onStopped, onStopped));
  return working.finally(() => {
    windDown = undefined;
    return stop.signal.aborted ? new Promise(() => undefined) : undefined;
  });
}
