/** A line as a fixed-width terminal shows it: ASCII takes one column, all else two. */
export interface LineShape {
  /** The line without white space at either end. */
  text: string;
  indent: number;
  /** Up to the end of `text`. */
  width: number;
  /** The columns in wide gaps after Chinese text, which lay out a heading or a form. */
  padding: number;
  /** Whether any white space follows Chinese text inside the line. */
  spaced: boolean;
  inTable: boolean;
  endsInSpace: boolean;
}

const isSpace = (code: number) => code === 0x20 || code === 0x3000 || code === 9 || code === 0xa0;
const columnsOf = (code: number) => (code === 9 ? 4 : code <= 0xa0 ? 1 : 2);

export function shapeOf(line: string): LineShape {
  let start = 0;
  let end = line.length;
  let width = 0;
  while (end > 0 && isSpace(line.charCodeAt(end - 1))) end--;
  while (start < end && isSpace(line.charCodeAt(start)))
    width += columnsOf(line.charCodeAt(start++));

  const indent = width;
  let padding = 0;
  let spaced = false;
  let inTable = false;
  let gap = 0;
  let afterChinese = false;
  for (let i = start; i < end; i++) {
    const code = line.charCodeAt(i);
    if (code >= 0xdc00 && code <= 0xdfff) continue;
    width += columnsOf(code);
    if (isSpace(code)) {
      gap += columnsOf(code);
      continue;
    }
    if (gap > 0 && afterChinese) {
      spaced = true;
      if (gap > 1) padding += gap;
    }
    gap = 0;
    afterChinese = code >= 0x3400 && code < 0xff00;
    if (code >= 0x2500 && code < 0x2580) inTable = true;
  }
  const text = line.slice(start, end);
  return { text, indent, width, padding, spaced, inTable, endsInSpace: end < line.length };
}
