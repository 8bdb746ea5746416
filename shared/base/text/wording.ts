/** 1234567 as "1,234,567", without the start-up cost of `Intl`. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const mebibytes = (bytes: number): string => `${Math.round(bytes / (1 << 20))} MiB`;
