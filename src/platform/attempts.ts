/** For a step whose failure, whatever it is, means only that there is no answer. */
export function tryOr<Result, Fallback = Result>(fallback: Fallback, step: () => Result): Result | Fallback {
  try {
    return step()
  } catch {
    return fallback
  }
}

const FAILED = Symbol()
export const succeeds = (step: () => unknown): boolean => tryOr(FAILED, step) !== FAILED
