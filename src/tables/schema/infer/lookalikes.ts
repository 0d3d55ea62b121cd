// Spellings that people take for numbers or dates, and that no cast reads. Their columns stay text, but not in silence.
import { countOf, type Shape } from './profile.js'

const MONTH = '(jan|fe[vb]|mar|a[bp]r|ma[iy]|jun|jul|a[gu][og]|se[tp]|o[uc]t|nov|de[zc])[a-zç]*\\.?'
const NUMERIC_DATE = '[09]{1,4}[-/.]9{1,2}[-/.]9{1,4}'

const LOOKALIKES: readonly (readonly [string, RegExp])[] = [
  [
    "dates with a month's name",
    new RegExp(`^([09]{1,2}([-/ ]| de )?${MONTH}([-/ ]| de )?9{2,4}|${MONTH} [09]{1,2},? 9999)\\b`, 'i'),
  ],
  ['timestamps with AM or PM', new RegExp(`^${NUMERIC_DATE},? [9:]+\\s?[ap]\\.?m\\.?$`, 'i')],
  ['timestamps with words or letters', new RegExp(`^${NUMERIC_DATE} ((às|as|-) 9{1,2}[:h]99|9{1,2}h99)`, 'i')],
  ['dates beside a no-break space', new RegExp(`^(?=.*\u00a0)\\s?${NUMERIC_DATE}(\\s[9:]+)?\\s?$`)],
  ['numbers with narrow spaces', /^-?9{1,3}([\u202f\u2009]999)+([.,]9+)?$/],
  ['numbers with a minus at the end, or a dash for one', /^([09][9.,]*-|[−–][09][9.,]*)$/],
  ['formulas that keep text from a spreadsheet', /^=".*"$/],
]

/** Why a column is text, if most of its values are written in one of these ways. */
export function lookalikeReason(values: readonly Shape[]): string | undefined {
  for (const [what, pattern] of LOOKALIKES) {
    const alike = values.filter(({ text }) => pattern.test(text))
    if (alike[0] && countOf(alike) * 2 >= countOf(values))
      return `mostly ${what}, such as ${alike[0].example}, which no cast reads`
  }
  return undefined
}
