import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { InputError } from '../../shared/base/errors.ts';
import { temporaryFolder } from '../runner/signals.ts';

/** Whether an input is standard input or a pipe, such as `<(zcat ...)`, which can be read only once. */
function isPiped(input: string): boolean {
  if (input === '-' || input === '/dev/stdin') return true;
  try {
    return statSync(input).isFIFO();
  } catch {
    return false; // Listing the inputs says what is wrong with it.
  }
}

/** The inputs, with each piped one saved to a temporary file. */
export async function savePiped(inputs: string[]): Promise<string[]> {
  const saved = [];
  for (const input of inputs) saved.push(isPiped(input) ? await save(input) : input);
  return saved;
}

async function save(input: string): Promise<string> {
  const isStandard = input === '-' || input === '/dev/stdin';
  if (isStandard && process.stdin.isTTY)
    throw new InputError('Nothing is piped in. Pipe a corpus to dapei, or name a file.');
  const path = `${temporaryFolder()}/stdin`;
  const { pipeline } = await import('node:stream/promises');
  await pipeline(isStandard ? process.stdin : createReadStream(input), createWriteStream(path));
  return path;
}
