/** Lends each of some things to one caller at a time, in the order in which they ask. */
export class Turns<Thing> {
  readonly size: number;
  private readonly free: Thing[];
  private readonly waiting: ((thing: Thing) => void)[] = [];
  private closed?: { reason: unknown };

  constructor(things: Thing[]) {
    this.size = things.length;
    this.free = things.toReversed();
  }

  private borrow(): Promise<Thing> {
    const thing = this.free.pop();
    return thing ? Promise.resolve(thing) : new Promise((lend) => this.waiting.push(lend));
  }

  async take<T>(use: (thing: Thing) => Promise<T>): Promise<T> {
    if (this.closed) throw this.closed.reason;
    const thing = await this.borrow();
    try {
      return await use(thing);
    } finally {
      const lend = this.waiting.shift();
      if (lend) lend(thing);
      else this.free.push(thing);
    }
  }

  /** Fails those who ask from now on, and resolves once every thing is back. */
  async close(reason: unknown): Promise<void> {
    this.closed = { reason };
    await Promise.all(Array.from({ length: this.size }, () => this.borrow()));
  }
}
