export interface Span {
  start: number;
  end: number;
}

export const spanOf = ({ 0: text, index }: RegExpExecArray): Span => ({
  start: index,
  end: index + text.length,
});
