// The numerals of everyday and of financial writing, in both scripts, each as a string of characters.

/** Zero to nine. */
export const DIGITS = '〇零一二三四五六七八九壹貳贰參参叁肆伍陸陆柒捌玖';
/** Ten and above. */
export const POWERS = '十廿卅百千萬万億亿拾佰仟';
export const NUMERALS = `${DIGITS}兩两${POWERS}`;
