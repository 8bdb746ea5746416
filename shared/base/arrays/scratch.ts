/**
 * Room that a thread's tasks use in turn, since the first touch of fresh memory costs as much as
 * counting does. It holds leftovers, and is valid only until the same scratch is asked for again.
 */
export function scratch(): (length: number) => Uint32Array {
  let room = new Uint32Array(0);
  return (length) => {
    // Pages that are never written cost nothing.
    if (length > room.length) room = new Uint32Array(Math.ceil(1.25 * length));
    return room.subarray(0, length);
  };
}
