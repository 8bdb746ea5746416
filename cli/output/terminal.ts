/** What drives a terminal or reorders its text. Tabs and line feeds do neither. */
// eslint-disable-next-line no-control-regex -- they are what this looks for
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/** Shows control characters as symbols, so that a corpus cannot drive the terminal. */
export const printable = (text: string): string =>
  text.replace(CONTROL, (control) =>
    control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\ufffd',
  );

/** Prints results. A pipe is treated as a terminal is, since it often ends at one. */
export function print(text: string): void {
  process.stdout.write(printable(text));
}

/** Prints JSON with its control characters escaped, so that a program gets them back. */
export function printJson(json: string): void {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  print(`${json.replace(CONTROL, escaped)}\n`);
}

/** A message for the user. Standard output is for results alone. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${Math.floor(seconds % 60)} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
