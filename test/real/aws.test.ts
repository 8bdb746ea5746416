import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { planShipment, upload } from '../../cli/aws/upload.ts';
import { WORKFLOW } from '../../functions/workflow.ts';
import { JUDGMENTS } from '../../training/workshop.ts';
import { lambdasOf } from '../support/aws/lambdas.ts';
import { execute } from '../support/aws/machine.ts';
import { fetchFolder, startS3 } from '../support/aws/s3-server.ts';
import { BUCKET, defaultStack } from '../support/aws/template.ts';
import { filesBelow, resultsOf } from '../support/files.ts';
import { runCli } from '../support/run.ts';

await startS3();
const stack = defaultStack();
const { invoke } = lambdasOf(stack);

const digestsOf = (out) =>
  Object.entries(resultsOf(out)).map(([path, content]) => [
    path,
    createHash('sha256').update(content).digest('hex'),
  ]);

test('real judgments give the same bytes through the state machine as on this machine', async () => {
  const [corpus, reference] = [`${JUDGMENTS}/${filesBelow(JUDGMENTS)[0]}`, 'examples/forum.txt'];
  const local = WORKFLOW.parseJob({
    inputs: [corpus],
    out: 'runs/judgments',
    reference,
    workers: 2,
    shardSize: 12 << 20,
  });
  const { job, parcels } = await planShipment(local, BUCKET);
  await upload(parcels, BUCKET);
  const { output, cause } = await execute(stack, JSON.parse(JSON.stringify(job)), invoke);
  expect(output, cause).toBeDefined();
  expect(digestsOf(await fetchFolder(output.out))).toEqual(
    digestsOf(runCli(corpus, '--reference', reference)),
  );
});
