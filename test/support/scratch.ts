import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Makes the folder that holds every test's files until the last test is over. */
export default function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'dapei-test-'));
  provide('scratch', scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
