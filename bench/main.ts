// usage: npm run bench [-- SUITE...]
import { mkdirSync, readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { CACHE } from '../training/workshop.ts';

/** Each function that a file in `suites/` exports is a suite. */
const SUITES: Record<string, () => unknown> = {};
for (const file of readdirSync(`${import.meta.dirname}/suites`))
  Object.assign(SUITES, await import(`./suites/${file}`));

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
const unknown = names.find((name) => !(name in SUITES));
if (unknown)
  throw new Error(`There is no suite "${unknown}". There are: ${Object.keys(SUITES).join(', ')}.`);

mkdirSync(CACHE, { recursive: true });
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of names) await SUITES[name]();
