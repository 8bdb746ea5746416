// Flags only turn text into values. A schema checks them, as it does for every other way in.

export const list = (text: string) => text.split(',').map((item) => item.trim());
export const repeated = (text: string, earlier: string[] = []) => [...earlier, text];
export const number = (text: string) =>
  text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);

export function bytes(text: string): number | string {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([kmg])i?b?$/i.exec(text) ?? [];
  return unit
    ? Math.round(Number(amount) * (1 << (10 * ('kmg'.indexOf(unit.toLowerCase()) + 1))))
    : number(text);
}
