import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

/** Large libraries, and the pool, whose threads must be started only once. Every import shares these. */
const SHARED = {
  pool: 'cli/pool.ts',
  plot: 'shared/report/plot.ts',
  formats: 'shared/corpus/formats/libraries.ts',
  's3-sdk': 'shared/store/s3-sdk.ts',
  'sfn-sdk': 'functions/aws/sfn-sdk.ts',
};
/** A dynamic import loads each of these as a bundle of its own, so a command parses only what it needs. */
const LAZY = {
  program: 'cli/program.ts',
  job: 'shared/job.ts',
  config: 'cli/config.ts',
  'live-line': 'cli/live-line.ts',
  'run-locally': 'cli/run-locally.ts',
  'opened-run': 'shared/query/opened-run.ts',
  'word-list': 'shared/corpus/word-list.ts',
  'rare-pairs': 'shared/query/rare-pairs.ts',
  'print-table': 'cli/print-table.ts',
  'print-segmented': 'cli/print-segmented.ts',
  'print-evaluation': 'cli/print-evaluation.ts',
  sheet: 'shared/evaluation/sheet.ts',
  'network-svg': 'shared/vectors/network-svg.ts',
  'run-on-aws': 'cli/aws/run-on-aws.ts',
  'dry-run': 'cli/aws/dry-run.ts',
  status: 'cli/aws/status.ts',
};
export const ENTRIES = {
  dapei: 'cli/main.ts',
  index: 'cli/library.ts',
  worker: 'cli/worker.ts',
  lambda: 'functions/aws/lambda.ts',
  cdk: 'infra/dapei.ts',
  'cdk-app': 'infra/app.ts',
  ...SHARED,
  ...LAZY,
};

const separateBundles: Plugin = {
  name: 'separate-bundles',
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) => {
      const apart = Object.entries(kind === 'dynamic-import' ? { ...SHARED, ...LAZY } : SHARED);
      const [name] =
        apart.find(([, source]) => resolve(source) === resolve(resolveDir, path)) ?? [];
      return name && kind !== 'entry-point' ? { path: `./${name}.cjs`, external: true } : undefined;
    });
  },
};

/** One CommonJS file for each entry, which starts far sooner than a graph of ES modules. */
export async function bundle(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: ENTRIES,
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    minifySyntax: true, // Inlines constants, which hot loops would otherwise load.
    supported: { 'dynamic-import': false },
    // zod is a dependency only for the sake of the library's types.
    external: ['@node-rs/jieba', ...Object.keys(manifest.peerDependencies)],
    define: { 'import.meta.dirname': '__dirname' },
    plugins: [separateBundles],
    metafile: true,
  });
  chmodSync('dist/dapei.cjs', 0o755);
  writeFileSync('dist/THIRD-PARTY.txt', licencesOf(Object.keys(metafile.inputs)));
}

function licencesOf(inputs: string[]): string {
  const packages = new Set(
    inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]),
  );
  return [...packages]
    .filter((folder) => folder !== undefined)
    .sort()
    .flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => /^(licen[cs]e|notice)/i.test(name))
        .map((name) => `== ${folder} ==\n\n${readFileSync(`${folder}/${name}`, 'utf8')}`),
    )
    .join('\n\n');
}
