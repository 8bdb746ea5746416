import { once } from 'node:events';
import { packagedAnalyser } from '../../shared/analysis/packaged.ts';
import { sentencesOf, type Token } from '../../shared/corpus/text-index/sentences.ts';
import type { TextPart } from '../../shared/corpus/text-index/text-part.ts';
import { printable } from './terminal.ts';

const FLUSH_UNITS = 1 << 16;

interface Sentence {
  id: string;
  /** Within its document, from 1. */
  number: number;
  tokens: Token[];
}

const taggedLine = ({ id, tokens }: Sentence) =>
  `${id}\t${tokens.map(({ word, tag }) => `${word}/${tag}`).join(' ')}\n`;

function conlluLine({ word, tag, person, ownTag = '_', head, relation = '_' }: Token, i: number) {
  const [features, governor] = [person ? 'NameType=Prs' : '_', head === undefined ? '_' : head + 1];
  return `${i + 1}\t${word}\t_\t${tag}\t${ownTag}\t${features}\t${governor}\t${relation}\t_\t_\n`;
}

const conlluBlock = ({ id, number, tokens }: Sentence) =>
  (number === 1 ? `# newdoc id = ${id}\n` : '') +
  (tokens.length === 0 ? '' : `# sent_id = ${id}-${number}\n${tokens.map(conlluLine).join('')}\n`);

const FORMS = { tagged: taggedLine, conllu: conlluBlock };
export type AnalysisForm = keyof typeof FORMS;

export async function printAnalysis(part: TextPart, form: AnalysisForm): Promise<void> {
  let [text, last, id, number] = ['', -1, '', 0];
  const flush = async () => {
    if (!process.stdout.write(printable(text))) await once(process.stdout, 'drain');
    text = '';
  };
  for (const { document, tokens } of sentencesOf(part, packagedAnalyser(), form === 'conllu')) {
    if (document !== last)
      [last, id, number] = [document, part.idOf(document).replace(/\s/g, ' '), 0];
    text += FORMS[form]({ id, number: ++number, tokens });
    if (text.length > FLUSH_UNITS) await flush();
  }
  await flush();
}
