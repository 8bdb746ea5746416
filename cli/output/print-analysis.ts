import { once } from 'node:events';
import { packagedAnalyser } from '../../shared/analysis/packaged.ts';
import { sentencesOf, type Token } from '../../shared/corpus/text-index/sentences.ts';
import type { TextPart } from '../../shared/corpus/text-index/text-part.ts';
import { printable } from './terminal.ts';

const FLUSH_UNITS = 1 << 16;

interface Sentence {
  id: string;
  opensDocument: boolean;
  /** Within the output, from 1. */
  number: number;
  tokens: Token[];
}

const taggedLine = ({ id, tokens }: Sentence) =>
  `${id}\t${tokens.map(({ word, tag }) => `${word}/${tag}`).join(' ')}\n`;

function conlluLine({ word, tag, person, ownTag = '_', head, relation = '_' }: Token, i: number) {
  const [features, governor] = [person ? 'NameType=Prs' : '_', head === undefined ? '_' : head + 1];
  return `${i + 1}\t${word}\t_\t${tag}\t${ownTag}\t${features}\t${governor}\t${relation}\t_\t_\n`;
}

const conlluBlock = ({ id, opensDocument, number, tokens }: Sentence) =>
  (opensDocument ? `# newdoc id = ${id}\n` : '') +
  `# sent_id = ${number}\n${tokens.map(conlluLine).join('')}\n`;

const FORMS = { tagged: taggedLine, conllu: conlluBlock };
export type AnalysisForm = keyof typeof FORMS;

/** Takes the number of sentences printed so far, and returns it. */
export async function printAnalysis(
  part: TextPart,
  form: AnalysisForm,
  number: number,
): Promise<number> {
  let [text, last, id] = ['', -1, ''];
  const flush = async () => {
    if (!process.stdout.write(printable(text))) await once(process.stdout, 'drain');
    text = '';
  };
  for (const { document, tokens } of sentencesOf(part, packagedAnalyser(), form === 'conllu')) {
    const opensDocument = document !== last;
    if (opensDocument) [last, id] = [document, part.idOf(document).replace(/\s/g, ' ')];
    text += FORMS[form]({ id, opensDocument, number: ++number, tokens });
    if (text.length > FLUSH_UNITS) await flush();
  }
  await flush();
  return number;
}
