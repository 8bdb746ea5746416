/** Known by its name, since each bundle has its own copy of a class. */
class Named extends Error {
  static kind = '';
  override name = (this.constructor as typeof Named).kind;

  static override [Symbol.hasInstance](error: unknown): boolean {
    return error instanceof Error && error.name === this.kind;
  }
}

/** Wrong usage or input. Its message names the place and the remedy; retrying cannot help. */
export class InputError extends Named {
  static override kind = 'InputError';
}

/** A cached object is missing or damaged. It can be made again from the inputs. */
export class LostWork extends Named {
  static override kind = 'LostWork';
}

/** A folder that was opened has since been given another run. */
export class RunReplaced extends Named {
  static override kind = 'RunReplaced';

  /** `record` is that of the run that is gone. */
  constructor(
    location: string,
    readonly record: object,
  ) {
    super(`${location} was given a new run while it was read. Try again.`);
  }
}

/** An error as plain data, which keeps its kind across threads and in the store. */
export interface Failure {
  name: string;
  message: string;
  stack?: string;
}

export function toFailure(error: unknown): Failure {
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  return { name, message, stack };
}

export const fromFailure = (failure: Failure): Error =>
  Object.assign(new Error(failure.message), failure);
