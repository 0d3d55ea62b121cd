// The page's voice: its language, and its own controls for the library's options.
import type { HonoRequest } from 'hono'
import { pipelineKeyOf } from '../jobs/pipeline/index.js'
import { type Language, type Message, msg, render, type Voice } from '../platform/index.js'
import { flagOf } from './flags.js'

const languageIn = (tag: string): Language => (/^pt/i.test(tag.trim()) ? 'pt' : 'en')

/** The language that the user chose for Lagoa, which wins over the browser's. */
export const chosenLanguage = (): Language | undefined =>
  process.env.LAGOA_LANG ? languageIn(process.env.LAGOA_LANG) : undefined

/** The page names its language. A browser that has not loaded it yet only has its preferences. */
export function languageOf(request: HonoRequest): Language {
  const preferred = /(?:^|,)\s*(pt|en)\b/i.exec(request.header('accept-language') ?? '')?.[1]
  return languageIn(request.query('language') ?? chosenLanguage() ?? preferred ?? 'en')
}

/** Their labels are those of page/builder. */
const FIELDS: Readonly<Record<string, Message>> = {
  separator: msg('field.separator'),
  encoding: msg('field.encoding'),
  decimalMark: msg('field.decimal-mark'),
  dateOrder: msg('field.date-order'),
  headerRow: msg('field.header-row'),
  lastRow: msg('field.last-row'),
  sheets: msg('field.sheets'),
  members: msg('field.members'),
  long: msg('field.long'),
  hiddenSheets: msg('field.hidden-sheets'),
  mergedNumbers: msg('field.merged-numbers'),
  dropTotals: msg('field.drop-totals'),
  keepTotals: msg('field.keep-totals'),
  nullTokens: msg('field.null-tokens'),
  types: msg('field.types'),
  to: msg('field.name'),
  replace: msg('field.replace'),
  partitionBy: msg('field.partition-by'),
  key: msg('field.key'),
  deleteMissing: msg('field.delete-missing'),
}

/** Those of page/explore and page/catalogue. */
const QUESTION_FIELDS: Readonly<Record<string, Message>> = {
  years: msg('field.years'),
  where: msg('field.where'),
  by: msg('field.by'),
  columns: msg('field.column-variable'),
}

function controlOf(option: string, isBuilder: boolean): Message {
  const [field, key] = isBuilder ? [FIELDS[option], pipelineKeyOf(option)] : [QUESTION_FIELDS[option]]
  return field ?? (key ? msg('field.in-yaml', { key }) : msg('field.in-command', { flag: flagOf(option) }))
}

export function pageVoice(language: Language, isBuilder = false): Voice {
  const voice: Voice = { language, option: (name) => render(controlOf(name, isBuilder), voice) }
  return voice
}
