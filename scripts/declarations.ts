import typescript from 'typescript';

/** Writes the types of the package's entries, and of what they refer to, below `outDir`. */
export function writeDeclarations(entries: string[], outDir: string): void {
  const options = {
    outDir,
    rootDir: '.',
    declaration: true,
    emitDeclarationOnly: true,
    stripInternal: true,
    allowImportingTsExtensions: true,
    module: typescript.ModuleKind.Preserve,
    target: typescript.ScriptTarget.ES2023,
    types: ['node'],
    strict: true,
    noCheck: true, // `npm run typecheck` does that.
  };
  // Reading the types of the CDK and the AWS SDK would take ten seconds, and none is inferred from.
  const host = typescript.createCompilerHost(options);
  host.fileExists = (path) =>
    !/node_modules\/(@aws-|aws-|@smithy|@observablehq)/.test(path) &&
    typescript.sys.fileExists(path);
  const program = typescript.createProgram(entries, options, host);
  const [fault] = program.emit().diagnostics;
  if (fault)
    throw new Error(
      `${fault.file?.fileName}: ${typescript.flattenDiagnosticMessageText(fault.messageText, '\n')}`,
    );
}
