import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parse, TYPE } from '@formatjs/icu-messageformat-parser'
import { expect, test } from 'vitest'
import { CATALOGUE } from '../../lib/platform/messages/catalogue.js'
import { allOf, msg, rewritten, someOf, warned } from '../../lib/platform/messages/message.js'
import { format, inVoice, render } from '../../lib/platform/messages/render.js'
import { englishIn } from '../support/english.js'

const root = fileURLToPath(new URL('../..', import.meta.url))
const PORTUGUESE = { language: 'pt', option: (name) => `--${name}` }
const sources = readdirSync(join(root, 'src'), { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path: path.replaceAll('\\', '/'), text: readFileSync(join(root, 'src', path), 'utf8') }))
const isCatalogue = ({ path }) => path.startsWith('platform/messages/catalogue/')

const elementsOf = (elements) =>
  elements.flatMap((element) => [
    element,
    ...Object.values(element.options ?? {}).flatMap(({ value }) => elementsOf(value)),
  ])

test('every text is sound ICU, in which no apostrophe hides a parameter', () => {
  const faults = Object.entries(CATALOGUE).flatMap(([id, entry]) =>
    Object.entries(entry).flatMap(([language, text]) => {
      try {
        const elements = elementsOf(parse(text, { ignoreTag: true }))
        const named = elements.filter(({ type }) => type !== TYPE.literal && type !== TYPE.pound)
        const params = named.filter(({ value }) => !/^(language|option_.*)$/.test(value)).map(({ value }) => [value, 2])
        const rendered = format(id, Object.fromEntries(params), { ...PORTUGUESE, language })
        return /[{}]|''/.test(rendered) ? [`${id} ${language}: ${rendered}`] : []
      } catch (error) {
        return [`${id} ${language}: ${error.message}`]
      }
    }),
  )
  expect(faults).toEqual([])
})

/** Every branch of a text, without its parameters. */
const wordsOf = (text) =>
  elementsOf(parse(text, { ignoreTag: true }))
    .filter(({ type }) => type !== TYPE.select && type !== TYPE.plural)
    .map(({ type, value }) => (type === TYPE.literal ? value : 'x'))
    .join(' ')

/** SQL, and names that stand in files. */
const CODE =
  /\b(JSON Lines|[A-Z]{2,}|\w+\(\)|column\d|featureMember ou member|files, url|read para|name e target_type)/g

test('no Portuguese text holds English', () => {
  const found = Object.entries(CATALOGUE).flatMap(([id, { pt }]) =>
    englishIn(wordsOf(pt).replace(CODE, '')).map((line) => `${id}: ${line}`),
  )
  expect(found).toEqual([])
})

test('only the front ends name a flag, outside a whole command', () => {
  const ofLibrary = sources.filter(
    (source) => isCatalogue(source) && !/\/(help|reports|web)[\w-]*\.ts$/.test(source.path),
  )
  const lines = ofLibrary.flatMap(({ text }) => text.split('\n'))
  expect(lines.filter((line) => /(?<!(\blagoa |\blake (clean|select) |\{command\}).*)--[a-z]/.test(line))).toEqual([])
})

test('each id is defined once, and used', () => {
  const defined = sources.filter(isCatalogue).flatMap(({ text }) => text.match(/(?<=^ {2}')[^']+(?=':)/gm) ?? [])
  expect(defined.sort()).toEqual(Object.keys(CATALOGUE).sort())
  const code = sources.filter((source) => !isCatalogue(source)).map(({ text }) => text)
  const quoted = new Set(code.flatMap((text) => text.match(/(?<=')[\w-]+\.[\w.-]+(?=')/g) ?? []))
  expect(defined.filter((id) => !quoted.has(id) && !quoted.has(id.replace(/-hint$/, '')))).toEqual([])
})

test('a result is put in a voice at every depth, and texts without a known id stay', () => {
  const names = someOf(
    Array.from({ length: 1503 }, (_, at) => `c${at}`),
    2,
  )
  const hint = msg('suggest.choices', { names })
  expect(hint.message).toBe('The choices are c0, c1 and 1,501 more.')
  const stored = [{ message: 'as 0.1.0 wrote it' }, { id: 'gone.since', params: {}, message: 'of another release' }]
  const result = inVoice(
    { runs: [{ hint: hint.message, hintMessage: hint, ...warned([hint, ...stored]) }] },
    PORTUGUESE,
  )
  expect(result.runs[0]).toMatchObject({
    hint: 'As opções são c0, c1 e mais 1.501.',
    warnings: ['As opções são c0, c1 e mais 1.501.', 'as 0.1.0 wrote it', 'of another release'],
  })
})

test("users' text in a parameter stays text, and can be hidden at every depth", () => {
  const message = msg('suggest.near', { names: allOf(["{option_force} '<b>", 'segredo']) })
  expect(render(message, PORTUGUESE)).toBe("Você quis dizer {option_force} '<b> e segredo?")
  expect(JSON.stringify(rewritten(message, (text) => text.replace('segredo', '***')))).not.toContain('segredo')
})
