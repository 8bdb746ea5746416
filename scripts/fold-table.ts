import { writeFileSync } from 'node:fs';
import { FOLD_FILE, type Fold } from '../shared/chinese/fold.ts';
import { readCedict } from './published-dictionaries.ts';

/** A character that Simplified text mostly keeps is folded only if this share of its words change it. */
const LEAST_SHARE = 0.2;

export function makeFold(cedict = readCedict()): Fold {
  const forms = new Map<string, Map<string, number>>();
  for (const { traditional, simplified } of cedict) {
    if (traditional.length !== simplified.length) continue;
    for (let at = 0; at < traditional.length; at++) {
      const counts = forms.get(traditional[at]) ?? new Map<string, number>();
      forms.set(traditional[at], counts.set(simplified[at], (counts.get(simplified[at]) ?? 0) + 1));
    }
  }
  const isBasicHan = (unit: string) => /\p{sc=Han}/u.test(unit);

  function simpler(unit: string): string {
    if (/\p{Nd}/u.test(unit)) return '0';
    if (/[！-～\u3000\uf900-\ufaff]/.test(unit) && unit.normalize('NFKC').length === 1)
      return unit.normalize('NFKC');
    const counts = [...(forms.get(unit) ?? [])].sort((a, b) => b[1] - a[1]);
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    const [form, count] = counts.find(([other]) => other !== unit) ?? [unit, 0];
    return isBasicHan(unit) && isBasicHan(form) && count >= LEAST_SHARE * total ? form : unit;
  }

  return Uint16Array.from({ length: 1 << 16 }, (_, code) => {
    const chain: string[] = [];
    let unit = String.fromCharCode(code);
    for (; !chain.includes(unit); unit = simpler(unit)) chain.push(unit);
    // Variants that name each other all take the first in code order.
    return chain.slice(chain.indexOf(unit)).sort()[0].charCodeAt(0);
  });
}

export function writeFold(folder: string): void {
  writeFileSync(`${folder}/${FOLD_FILE}`, makeFold());
}
