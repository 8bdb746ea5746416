// Load this with a dynamic import: only a terminal needs it.
export { logUpdateStderr } from 'log-update';
