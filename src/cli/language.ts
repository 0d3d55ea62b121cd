// The command's voice: the user's language, and flags for the library's options.

import {
  format,
  inVoice,
  type Language,
  type Message,
  type MessageId,
  type ParamsFor,
  render,
  type Voice,
} from '../platform/index.js'
import { flagOf } from '../web/flags.js'

function userLanguage(): Language {
  const { LAGOA_LANG, LC_ALL, LC_MESSAGES, LANG } = process.env
  // Windows sets none of these. Intl knows its locale, but is slow to start.
  const locale = LAGOA_LANG || LC_ALL || LC_MESSAGES || LANG || new Intl.NumberFormat().resolvedOptions().locale
  return /^pt/i.test(locale.trim()) ? 'pt' : 'en'
}

let ownName: (option: string) => string | undefined = () => undefined

/** For a command that takes some options from a file, where they have other names. */
export function nameOptionsBy(name: typeof ownName): void {
  ownName = name
}

export const COMMAND: Voice = {
  language: userLanguage(),
  option: (name) => ownName(name) ?? flagOf(name),
}

export const say = <Id extends MessageId>(id: Id, ...[params]: ParamsFor<Id>): string =>
  format(id, params as Message['params'], COMMAND)

export const tell = (message: Message): string => render(message, COMMAND)

/** A result of the library, with all its texts as the command says them. */
export const told = <Result>(result: Result): Result => inVoice(result, COMMAND)
