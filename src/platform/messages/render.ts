// Turns messages into text.

import { type MessageFormatElement, parse } from '@formatjs/icu-messageformat-parser'
import { type Formats, type Formatters, formatToParts } from 'intl-messageformat'
import { tryOr } from '../attempts.js'
import { distPath, requirePackage } from '../package.js'
import type { Language, Message, Param } from './entry.js'
import { formatNumber, type NumberStyle } from './numbers.js'

/** How a front end speaks. */
export interface Voice {
  readonly language: Language
  /** Its own control for `{option_headerRow}`, given `headerRow`. */
  option(name: string): string
}

const loaded: Partial<Record<Language, Record<string, string>>> = {}

/** The build writes each language's texts as JSON, which loads in a quarter of the time that the catalogues take. */
export function templateOf(id: string, language: Language): string | undefined {
  loaded[language] ??= requirePackage(distPath(`messages/${language}.json`))
  return loaded[language]?.[id]
}

const FORMATS = {
  number: { bytes: { name: 'bytes' }, percent: { name: 'percent' }, duration: { name: 'duration' } },
} as unknown as Formats

const FORMATTERS = {
  getNumberFormat: (language: Language, style?: NumberStyle) => ({
    format: (value: number) => formatNumber(value, language, style),
  }),
  // CLDR makes zero singular in Brazil, where people write "0 linhas".
  getPluralRules: () => ({ select: (count: number) => (count === 1 ? 'one' : 'other') }),
} as unknown as Formatters

const parsed = new Map<string, MessageFormatElement[]>()

function shown(param: Param, voice: Voice): string | number {
  if (typeof param === 'number') return param
  if (Array.isArray(param)) return param.map((item) => shown(item, voice)).join(', ')
  return typeof param === 'object' ? render(param as Message, voice) : String(param)
}

/** Throws if the id is unknown or a parameter is missing. */
export function format(id: string, params: Message['params'], voice: Voice): string {
  const template = templateOf(id, voice.language) as string
  if (!template.includes('{')) return template
  const elements = parsed.get(template) ?? parse(template, { ignoreTag: true })
  parsed.set(template, elements)
  const values: Record<string, string | number> = { language: voice.language }
  for (const [name] of template.matchAll(/(?<=\{)option_\w+/g)) values[name] = voice.option(name.slice(7))
  for (const [name, param] of Object.entries(params ?? {})) values[name] = shown(param, voice)
  const parts = formatToParts(elements, voice.language, FORMATTERS, FORMATS, values)
  return parts.map(({ value }) => value).join('')
}

export function render({ id, params, message }: Message, voice: Voice): string {
  if (id === undefined) return message
  // Another release stored it, with an id or parameters that this one lacks.
  return tryOr(message, () => format(id, params, voice))
}

const isMessage = (value: unknown): value is Message => typeof (value as Message | null)?.message === 'string'

/**
 * A copy of a result in which every message is in this voice. So is each text that has its message beside it:
 * `hint` by `hintMessage`, and `warnings` by `warningMessages`.
 */
export function inVoice<Result>(result: Result, voice: Voice): Result {
  if (Array.isArray(result)) return result.map((item) => inVoice(item, voice)) as Result
  if (!result || Object.getPrototypeOf(result) !== Object.prototype) return result
  const copy = Object.fromEntries(Object.entries(result).map(([key, value]) => [key, inVoice(value, voice)]))
  if (isMessage(result) && typeof result.params === 'object') copy.message = render(result, voice)
  for (const [key, value] of Object.entries(copy)) {
    if (key.endsWith('Message') && isMessage(value)) copy[key.slice(0, -7)] = value.message
    else if (key.endsWith('Messages') && Array.isArray(value) && value.every(isMessage))
      copy[`${key.slice(0, -8)}s`] = value.map(({ message }) => message)
  }
  return copy as Result
}
