import fc from 'fast-check';
import { afterAll } from 'vitest';
import { removeFolders } from './files.ts';

afterAll(removeFolders);

fc.configureGlobal({ seed: 20270102, numRuns: 40 });

// No test may reach a real account or the instance metadata service.
Object.assign(process.env, {
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_ACCESS_KEY_ID: 'test',
  AWS_SECRET_ACCESS_KEY: 'test',
  AWS_REGION: 'us-east-1',
  AWS_ENDPOINT_URL: 'http://127.0.0.1:1',
  CDK_DISABLE_CLI_TELEMETRY: 'true',
});

// The CDK's own check of a template takes seconds to start. `defaultStack` turns it on, once.
process.env.CDK_VALIDATION = 'false';
