/**
 * Buffers that one step has to itself, and that the next step then takes over, since the first touch
 * of fresh memory costs as much as counting does.
 */
export class Rooms {
  private readonly buffers = new Map<string, Uint32Array>();

  /** It holds leftovers, and is valid only until the same name is asked for again. */
  take(name: string, length: number): Uint32Array {
    let buffer = this.buffers.get(name);
    // Pages that are never written cost nothing.
    if (!buffer || length > buffer.length)
      this.buffers.set(name, (buffer = new Uint32Array(Math.ceil(1.25 * length))));
    return buffer.subarray(0, length);
  }
}
