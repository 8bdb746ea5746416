import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Makes the folder that the tests' files go in, and removes what is left at the end. */
export default function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'dapei-test-'));
  provide('scratch', scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
