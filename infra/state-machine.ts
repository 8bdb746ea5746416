import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import { LambdaInvoke } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import type { Construct } from 'constructs';
import { NO_USAGE } from '../functions/aws/cost.ts';
import { stateName, STEP_SECONDS } from '../functions/aws/settings.ts';
import type { Stage } from '../functions/engine/stage.ts';
import type { Arrangement } from '../functions/engine/workflow.ts';

export type StepFunctions = Record<'start' | 'plan' | 'task' | 'merge' | 'finish', IFunction>;

const backoff = (maxAttempts: number, ...errors: string[]): sfn.RetryProps => ({
  errors,
  maxAttempts,
  interval: Duration.seconds(2),
  backoffRate: 2,
  maxDelay: Duration.minutes(1),
  jitterStrategy: sfn.JitterType.FULL,
});

/** The first that matches an error decides. */
const RETRIES = [
  { errors: ['InputError', 'LostWork'], maxAttempts: 0 },
  // A new account runs ten functions at once, so a task may wait long for its turn.
  backoff(200, 'Lambda.TooManyRequestsException'),
  // A step that ran out of time or memory costs much and will seldom do better.
  backoff(2, 'Sandbox.Timedout', 'Lambda.Unknown', 'Runtime.OutOfMemory', 'States.Timeout'),
  backoff(6, sfn.Errors.ALL),
];

const CAUGHT = { resultPath: '$.failure' };
const TASK_FAILED = {
  Error: 'TaskFailed',
  Cause:
    'A task failed on every attempt. Its Map Run lists its error. If it ran out of time or memory, lower shardSize or deploy with more memory. Start the same job again to resume.',
};

/** The loop of `cli/runner/follow-workflow.ts` as states: plan, tasks and merge for each stage. */
export function compileWorkflow(
  scope: Construct,
  arrangement: Arrangement,
  functions: StepFunctions,
): sfn.IChainable {
  const invoke = (
    name: string,
    lambdaFunction: IFunction,
    payload?: object,
    resultPath?: string,
  ) => {
    const state = new LambdaInvoke(scope, name, {
      lambdaFunction,
      payload: payload && sfn.TaskInput.fromObject(payload),
      resultPath,
      payloadResponseOnly: true,
      retryOnServiceExceptions: false,
      taskTimeout: sfn.Timeout.duration(Duration.seconds(STEP_SECONDS + 60)),
    });
    for (const retry of RETRIES) state.addRetry(retry);
    return state;
  };

  const fail = new sfn.Fail(scope, 'Failed', {
    errorPath: '$.failure.Error',
    causePath: '$.failure.Cause',
  });
  const failed = invoke('Unlock', functions.finish, undefined, '$.unlocked');
  failed.addCatch(fail, { resultPath: '$.unlocked' }).next(fail);
  const execution = { 'execution.$': '$$.Execution' };
  const start = invoke('Start', functions.start, execution);
  const restart = invoke('Start over', functions.start, { ...execution, 'usage.$': '$.usage' });
  const lostWork = new sfn.Choice(scope, 'Started over already?')
    .when(sfn.Condition.booleanEquals('$.recheck', false), restart)
    .otherwise(failed);

  /** A state in a branch cannot lead out of it, so its Parallel catches for it. */
  const catching = <State extends sfn.TaskStateBase | sfn.Parallel>(
    state: State,
    inBranch: boolean,
  ) => {
    if (!inBranch)
      state.addCatch(lostWork, { errors: ['LostWork'], ...CAUGHT }).addCatch(failed, CAUGHT);
    return state;
  };

  function compileStage({ name: stage, title }: Stage, after: sfn.IChainable, inBranch: boolean) {
    const [plan, merge] = (['plan', 'merge'] as const).map((step) =>
      catching(
        invoke(stateName(stage, step), functions[step], { stage, 'state.$': '$' }),
        inBranch,
      ),
    );
    // On AWS a Distributed Map does not pass on the error of its child.
    const taskFailed = inBranch
      ? new sfn.Fail(scope, stateName(stage, 'failed'), {
          error: TASK_FAILED.Error,
          cause: TASK_FAILED.Cause,
        })
      : new sfn.Pass(scope, stateName(stage, 'failed'), {
          ...CAUGHT,
          result: sfn.Result.fromObject(TASK_FAILED),
        }).next(failed);
    const tasks = new sfn.DistributedMap(scope, stateName(stage, 'tasks'), {
      comment: title,
      label: stage,
      itemsPath: '$.tasks',
      itemSelector: { stage, 'cursor.$': '$.cursor', 'index.$': '$$.Map.Item.Value' },
      maxConcurrencyPath: '$.workers',
      resultPath: '$.tasks',
    })
      .itemProcessor(invoke(stateName(stage, 'task'), functions.task))
      .addCatch(taskFailed, CAUGHT);
    const choice = new sfn.Choice(scope, stateName(stage, 'more?'))
      .when(sfn.Condition.stringEquals('$.due', 'tasks'), tasks)
      .when(sfn.Condition.stringEquals('$.due', 'merge'), merge)
      .otherwise(after);
    plan.next(choice);
    tasks.next(merge);
    merge.next(plan);
    return plan;
  }

  let forks = 0;
  /** Each branch gives only what it used. The first carries on from what was used before. */
  function compileFork(branches: Arrangement[], after: sfn.IChainable, inBranch: boolean) {
    const name = `Side by side ${++forks}`;
    const usage = { resultPath: '$.usage' };
    const fork = catching(new sfn.Parallel(scope, name, usage), inBranch);
    branches.forEach((branch, i) => {
      const end = new sfn.Pass(scope, `${name}.${i + 1} ends`, { outputPath: '$.usage' });
      const first = compile(branch, end, true);
      const afresh = { ...usage, result: sfn.Result.fromObject(NO_USAGE) };
      fork.branch(i === 0 ? first : new sfn.Pass(scope, `${name}.${i + 1}`, afresh).next(first));
    });
    return fork.next(after);
  }

  const compile = (parts: Arrangement, end: sfn.IChainable, inBranch: boolean): sfn.IChainable =>
    parts.reduceRight(
      (after, part) =>
        'sideBySide' in part
          ? compileFork(part.sideBySide, after, inBranch)
          : compileStage(part, after, inBranch),
      end,
    );

  const first = compile(arrangement, invoke('Finish', functions.finish), false);
  // The input may be anything, even a list, so the failure takes its place.
  const refused = new sfn.Fail(scope, 'Job refused', {
    errorPath: '$.Error',
    causePath: '$.Cause',
  });
  for (const state of [start, restart]) state.addCatch(refused).next(first);
  return start;
}
