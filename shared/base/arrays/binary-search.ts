/** How many indexes below `length` pass `isBefore`, given that those which do all come first. */
export function countBefore(length: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
