/** How many calls to a store are under way at a time. */
export const AT_ONCE = 16;

/**
 * Maps items with several calls under way, and yields the results in order. It looks only `width`
 * items ahead, so it hides a remote store's latency without holding every result.
 */
export async function* readAhead<Item, Result>(
  items: readonly Item[],
  call: (item: Item, index: number) => Promise<Result>,
  width = AT_ONCE,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  try {
    for (const [index, item] of items.entries()) {
      const result = call(item, index);
      result.catch(() => undefined); // A rejection is raised in its turn, below.
      pending.push(result);
      if (pending.length >= width) yield await (pending.shift() as Promise<Result>);
    }
    for (const result of pending) yield await result;
  } finally {
    // Whoever cleans up after a failure must not race the calls that were under way.
    await Promise.allSettled(pending);
  }
}

export async function mapConcurrently<Item, Result>(
  items: readonly Item[],
  call: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for await (const result of readAhead(items, call)) results.push(result);
  return results;
}
