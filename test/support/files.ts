import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { inject } from 'vitest';

const made = [];

export function removeFolders() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** A new folder that holds these files. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(inject('scratch'), 'case-'));
  made.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function copyOf(folder) {
  const copy = folderWith();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export const fileWith = (name, content) => join(folderWith({ [name]: content }), name);
export const jsonLines = (texts) => texts.map((text) => `${JSON.stringify({ text })}\n`).join('');
export const readCsv = (path) => parse(readFileSync(path), { bom: true, columns: true });
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export const filesBelow = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();

/** Every result of a run but `run.json`, by path. */
export const resultsOf = (out) =>
  Object.fromEntries(
    filesBelow(out)
      .filter((path) => !/^(work\/|run\.json$|\.)/.test(path))
      .map((path) => [
        path,
        readFileSync(join(out, path), path.endsWith('.bin') ? 'base64' : 'utf8'),
      ]),
  );
