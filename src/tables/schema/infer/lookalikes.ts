// Spellings that people take for numbers or dates, and that no cast reads. Their columns stay text, but not in silence.
import { type Message, msg } from '../../../platform/index.js'
import { countOf, type Shape } from './profile.js'

const MONTH = '(jan|fe[vb]|mar|a[bp]r|ma[iy]|jun|jul|a[gu][og]|se[tp]|o[uc]t|nov|de[zc])[a-zç]*\\.?'
const NUMERIC_DATE = '[09]{1,4}[-/.]9{1,2}[-/.]9{1,4}'

const LOOKALIKES = [
  [
    'infer.like-month-name',
    new RegExp(`^([09]{1,2}([-/ ]| de )?${MONTH}([-/ ]| de )?9{2,4}|${MONTH} [09]{1,2},? 9999)\\b`, 'i'),
  ],
  ['infer.like-am-pm', new RegExp(`^${NUMERIC_DATE},? [9:]+\\s?[ap]\\.?m\\.?$`, 'i')],
  ['infer.like-worded-time', new RegExp(`^${NUMERIC_DATE} ((às|as|-) 9{1,2}[:h]99|9{1,2}h99)`, 'i')],
  ['infer.like-spaced-date', new RegExp(`^(?=.*\u00a0)\\s?${NUMERIC_DATE}(\\s[9:]+)?\\s?$`)],
  ['infer.like-spaced-number', /^-?9{1,3}([\u202f\u2009]999)+([.,]9+)?$/],
  ['infer.like-odd-minus', /^([09][9.,]*-|[−–][09][9.,]*)$/],
  ['infer.like-formula', /^=".*"$/],
] as const

/** Why a column is text, if most of its values are written in one of these ways. */
export function lookalikeReason(values: readonly Shape[]): Message | undefined {
  for (const [what, pattern] of LOOKALIKES) {
    const alike = values.filter(({ text }) => pattern.test(text))
    if (alike[0] && countOf(alike) * 2 >= countOf(values))
      return msg('infer.lookalike', { what: msg(what), example: alike[0].example })
  }
  return undefined
}
