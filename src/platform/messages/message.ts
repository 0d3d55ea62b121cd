// Makes messages, and puts them together.
import type { Catalogue } from './catalogue.js'
import type { Entry, Message, Param, ParamsOf } from './entry.js'
import { format, render, type Voice } from './render.js'

export type { Entry, Language, Message, Param } from './entry.js'

export type MessageId = keyof Catalogue

/** A message's parameters, or nothing if it takes none. */
export type ParamsFor<Id extends MessageId> = keyof ParamsOf<Catalogue[Id]['en']> extends never
  ? []
  : [params: ParamsOf<Catalogue[Id]['en']>]

/** Programs get English, and options under the library's names. */
const LIBRARY: Voice = { language: 'en', option: (name) => `\`${name}\`` }

/** Without the other fields of the error, warning or finding that it is. */
export const bare = ({ id, params, message }: Message): Message =>
  id === undefined ? { message } : { id, params, message }

function mapParam(param: Param, onText: (text: string) => string, onMessage: (inner: Message) => Message): Param {
  if (Array.isArray(param)) return param.map((item) => mapParam(item, onText, onMessage))
  if (typeof param === 'string') return onText(param)
  return typeof param === 'object' ? onMessage(param as Message) : param
}

const mapParams = (
  params: Message['params'],
  onText: (text: string) => string,
  onMessage: (inner: Message) => Message,
): Message['params'] =>
  Object.fromEntries(Object.entries(params ?? {}).map(([name, param]) => [name, mapParam(param, onText, onMessage)]))

export function msg<Id extends MessageId>(id: Id, ...[given]: ParamsFor<Id>): Message {
  const params = mapParams(given as Message['params'], String, bare)
  return { id, params, message: format(id, params, LIBRARY) }
}

/** A name, or another program's words, which are the same in every language. */
export const verbatim = (text: string | Message): Message => (typeof text === 'string' ? { message: text } : text)

/** A text that a declaration holds in both languages, such as a dataset's description. */
export const ownText = ({ en, pt }: Entry): Message => msg('text.own', { en, pt })

/** `subject: text` */
export const about = (subject: string | Message, text: Message): Message => msg('text.about', { subject, text })

type Item = string | Message

function joined(id: 'list.all' | 'list.any', items: readonly Item[]): Message {
  const last = items.at(-1) ?? ''
  return items.length > 1 ? msg(id, { most: items.slice(0, -1), last }) : verbatim(last)
}

/** `a, b and c` */
export const allOf = (items: readonly Item[]): Message => joined('list.all', items)

/** `a, b or c` */
export const anyOf = (items: readonly Item[]): Message => joined('list.any', items)

/** `a, b, c and 4 more`, for lists of any length. */
export const someOf = (items: readonly Item[], most = 3): Message | readonly Item[] =>
  items.length > most ? msg('list.some', { shown: items.slice(0, most), more: items.length - most }) : items

export const sentences = (first: Message, ...others: readonly (Message | undefined)[]): Message =>
  others.reduce<Message>((all, rest) => (rest ? msg('text.sentences', { first: all, rest }) : all), first)

/** Changes the text that a message quotes, at every depth: to hide a password, say. */
export function rewritten(message: Message, change: (text: string) => string): Message {
  if (message.id === undefined) return { message: change(message.message) }
  const params = mapParams(message.params, change, (inner) => rewritten(inner, change))
  return { id: message.id, params, message: render({ ...message, params }, LIBRARY) }
}

/** Whether a message quotes this name, at any depth. */
export function mentions({ id, params, message }: Message, name: string): boolean {
  const isIn = (param: Param): boolean =>
    Array.isArray(param)
      ? param.some(isIn)
      : typeof param === 'object'
        ? mentions(param as Message, name)
        : String(param).includes(name)
  return id === undefined ? message.includes(name) : Object.values(params ?? {}).some(isIn)
}

/** A report's warnings. */
export interface Warned {
  readonly warnings: readonly string[]
  readonly warningMessages: readonly Message[]
}

export const warned = (messages: readonly Message[]): Warned => ({
  warnings: messages.map(({ message }) => message),
  warningMessages: messages.map(bare),
})
