// The library's advice names the command's flags. In the builder, each is a control.
import type { Failure } from '../../src/platform/errors.js'

const CONTROLS: readonly (readonly [RegExp, string])[] = [
  [/--type \S+=<type>/g, 'A type in the schema cast'],
  [/--replace\b/g, 'the writer\'s "replace everything"'],
  [/--to\b/g, "the writer's name"],
  [/--last-row N|\blastRow\b/g, 'the source\'s "Last line"'],
  [/--header-row\b|\bheaderRow\b/g, 'the source\'s "Header line"'],
  [/--date-order\b/g, 'the source\'s "Dates"'],
  [/--decimal-mark\b/g, 'the source\'s "Decimal mark"'],
]

export const withControlNames = (text: string): string =>
  CONTROLS.reduce((worded, [flag, control]) => worded.replace(flag, control), text)

export const inBuilder = (failure: Failure): Failure => ({
  ...failure,
  hint: failure.hint && withControlNames(failure.hint),
})
