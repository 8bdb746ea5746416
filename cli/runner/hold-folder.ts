import { randomUUID } from 'node:crypto';
import { renewLock, takeLock, thisProcess, type Holder } from '../../shared/run/lock.ts';
import { leaveFolder } from '../../shared/run/publish.ts';
import type { Store } from '../../shared/store/store.ts';

const HEARTBEAT_SECONDS = 15;
const LEASE_SECONDS = 120;

/** Keeps other runs out of a folder while `use` works in it, and then leaves it in order. */
export async function holdFolder<T>(
  store: Store,
  out: string,
  use: (holder: Holder) => Promise<T>,
): Promise<T> {
  const holder = { id: randomUUID(), leaseSeconds: LEASE_SECONDS, process: thisProcess() };
  await takeLock(store, out, holder);
  // A lock that is lost ends the run when it comes to publish.
  let beat: Promise<unknown> = Promise.resolve();
  const heartbeat = setInterval(() => {
    beat = renewLock(store, out, holder).catch(() => undefined);
  }, 1000 * HEARTBEAT_SECONDS).unref();
  try {
    return await use(holder);
  } finally {
    clearInterval(heartbeat);
    await beat;
    await leaveFolder(store, out, holder);
  }
}
