import { build, type ImportKind } from 'esbuild';

/** For each of the project's own modules, the others that it imports. */
export type ImportGraph = Map<string, { path: string; kind: ImportKind }[]>;

/** Every module that these entries reach, by its path from `root`. */
export async function importGraph(entries: string[], root = process.cwd()): Promise<ImportGraph> {
  const { metafile } = await build({
    entryPoints: entries,
    absWorkingDir: root,
    outdir: 'unwritten',
    write: false,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    metafile: true,
  });
  return new Map(
    Object.entries(metafile.inputs).map(([path, { imports }]) => [
      path,
      imports.filter(({ external }) => !external),
    ]),
  );
}
