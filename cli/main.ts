#!/usr/bin/env node

async function start(): Promise<void> {
  if (['run', 'segment'].includes(process.argv[2])) (await import('./runner/pool.ts')).warmUp();
  await (await import('./program.ts')).main();
}

void start();
