import { LagoaError, type Mistake, mistakesOf, type Path } from '../../platform/index.js'
import type { GateRule } from './gate.js'
import { GATE } from './gate-schema.js'

/** A usage error that knows which part of which rule it is about. */
export class GateMistake extends LagoaError {
  readonly path: Path

  constructor(mistake: Mistake) {
    super(mistake, { ...mistake, code: 'usage' })
    this.path = mistake.path
  }
}

/** Returns a copy of untrusted rules, or throws a usage error that names the first mistake. */
export function checkGate(rules: unknown): GateRule[] {
  const [mistake] = mistakesOf(GATE, rules, ['gate'])
  if (mistake) throw new GateMistake(mistake)
  return JSON.parse(JSON.stringify(rules))
}
