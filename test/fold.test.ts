import { expect, test } from 'vitest';
import { foldText, readFold } from '../shared/chinese/fold.ts';

const fold = readFold();

test.each([
  ['臺灣的頭髮與發展', '台湾的头发与发展'],
  ['看著裡面，後來乾了', '看着里面,后来干了'],
  ['ＡＢ１９％', 'AB00%'],
])('%s folds like %s', (one, other) => {
  expect(foldText(fold, one)).toBe(foldText(fold, other));
});

test('folding keeps Simplified text and surrogates, and settles in one step', () => {
  expect(foldText(fold, '法院认为𠀋○')).toBe('法院认为𠀋○');
  expect(fold.every((unit) => fold[unit] === unit)).toBe(true);
});
