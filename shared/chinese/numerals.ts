// The numerals of everyday and of financial writing, in both scripts, each as a string of characters.

const [FINANCIAL_DIGITS, FINANCIAL_POWERS] = ['壹貳贰參参叁肆伍陸陆柒捌玖', '拾佰仟'];

/** Zero to nine. */
export const DIGITS = `〇零一二三四五六七八九${FINANCIAL_DIGITS}`;
/** Ten and above. */
export const POWERS = `十廿卅百千萬万億亿${FINANCIAL_POWERS}`;
export const FINANCIAL = FINANCIAL_DIGITS + FINANCIAL_POWERS;
export const NUMERALS = `${DIGITS}兩两${POWERS}`;
