// Loads a fixed-width layout from a CSV, a JSON file or a SAS input script.

import { readFile } from 'node:fs/promises'
import * as v from 'valibot'
import {
  decodeSmallText,
  describeError,
  errorOf,
  LagoaError,
  type Message,
  msg,
  systemCode,
} from '../../../platform/index.js'
import { FIXED_FIELD, type FixedField, MAX_DECIMALS } from './layout.js'

type Entry = Readonly<Record<string, unknown>>

const invalid = (reason: Message): LagoaError => new LagoaError(reason, { code: 'usage' })

// Without accents, case or punctuation. Of two that a file has, the earlier wins.
const SPELLINGS = {
  name: ['codigodavariavel', 'variavel', 'var', 'variable', 'name', 'nome', 'campo', 'field', 'coluna', 'column'],
  start: ['start', 'inicio', 'posicaoinicial', 'posicao', 'position', 'begin'],
  width: ['width', 'tamanho', 'largura', 'length', 'size'],
  end: ['end', 'fim', 'posicaofinal'],
  decimals: ['decimals', 'decimais', 'casasdecimais', 'dec'],
}

function fieldOf(entry: Entry): unknown {
  const plain = (key: string): string =>
    key
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[^a-z]/g, '')
  const byKey = new Map(Object.entries(entry ?? {}).map(([key, value]) => [plain(key), value ?? '']))
  const pick = (keys: string[]): unknown =>
    keys.map((key) => byKey.get(key)).find((value) => value !== undefined && value !== '')
  const [start, width, end, decimals] = [SPELLINGS.start, SPELLINGS.width, SPELLINGS.end, SPELLINGS.decimals].map(pick)
  const span = Number(end) - Number(start) + 1
  const contradicts = width !== undefined && end !== undefined && Number(width) !== span
  return {
    name: pick(SPELLINGS.name),
    start: Number(start),
    width: contradicts ? Number.NaN : Number(width ?? span),
    ...(decimals === undefined ? {} : { decimals: Number(decimals) }),
    ...(byKey.get('text') === true && { text: true }),
  }
}

async function csvEntries(text: string): Promise<Entry[]> {
  const { parse } = await import('csv-parse/sync')
  const delimiter = /[;\t|]/.exec(text.trimStart().split('\n', 1)[0] as string)?.[0] ?? ','
  return parse(text, {
    delimiter,
    columns: true,
    trim: true,
    relax_quotes: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
  })
}

function jsonEntries(text: string): Entry[] {
  const parsed: unknown = JSON.parse(text)
  const list = Array.isArray(parsed) ? parsed : Object.values(parsed as object).find(Array.isArray)
  return list ?? []
}

const SAS_COMMENT = /\/\*[\s\S]*?\*\//g
const SAS_INPUT = /(?:^|;)[^\S\r\n]*input\s([^;]*)/gim
// `@12 V1 $4.`, `@12 V2 8.2`, `V3 $ 12-15` and `V4 16-20 .2`.
const SAS_FIELD =
  /\s*(?:@\s*(?<at>\d+)\s+)?(?<name>[a-z_]\w*)(?:\s*(?<text>\$)\s*|\s+)(?:(?:char|best|f|z)?(?<width>\d+)\.(?<implied>\d*)|(?<from>\d+)(?:\s*-\s*(?<to>\d+))?(?:\s+\.(?<places>\d+))?)(?=[\s@]|$)/iy

function sasEntries(statement: string): Entry[] {
  const entries: Entry[] = []
  const text = statement.trimEnd()
  for (let at = 0, next = 1; at < text.length; at = SAS_FIELD.lastIndex) {
    SAS_FIELD.lastIndex = at
    const found = SAS_FIELD.exec(text)?.groups
    if (!found) throw invalid(msg('fixed.bad-sas-field', { text: JSON.stringify(text.slice(at).trim().slice(0, 30)) }))
    const start = Number(found.from ?? found.at ?? next)
    const width = Number(found.width ?? Number(found.to ?? start) - start + 1)
    entries.push({
      name: found.name,
      text: Boolean(found.text),
      start,
      width,
      decimals: found.text ? undefined : found.implied || found.places || 0,
    })
    next = start + width
  }
  return entries
}

function entriesOf(text: string): Entry[] | Promise<Entry[]> {
  if (/^\s*[[{]/.test(text)) return jsonEntries(text)
  const [script, ...more] = [...text.replace(SAS_COMMENT, ' ').matchAll(SAS_INPUT)]
  if (more.length > 0) throw invalid(msg('fixed.several-inputs'))
  return script ? sasEntries(script[1] as string) : csvEntries(text)
}

/** The fields of a fixed-width file, for the read option `layout`. */
export async function readLayout(path: string): Promise<FixedField[]> {
  const bytes = await readFile(path).catch((cause: unknown) => {
    const code = systemCode(cause) === 'ENOENT' ? 'not-found' : 'io'
    throw errorOf(code, 'fixed.unreadable-layout', { path, reason: describeError(cause) }, { cause })
  })
  return parseLayout(bytes, path)
}

/** `path` is for messages. */
export async function parseLayout(bytes: Buffer, path: string): Promise<FixedField[]> {
  try {
    const entries = await entriesOf(decodeSmallText(bytes))
    if (entries.length === 0) throw invalid(msg('fixed.no-fields'))
    return entries.map((entry, at) => {
      const field = fieldOf(entry)
      if (v.is(FIXED_FIELD, field)) return field as FixedField
      throw invalid(
        msg('fixed.bad-field', {
          number: at + 1,
          entry: JSON.stringify(entry),
          rule: msg('fixed.field-rule', { most: MAX_DECIMALS }),
        }),
      )
    })
  } catch (cause) {
    throw errorOf('usage', 'fixed.invalid-layout', { path, reason: describeError(cause) }, { cause })
  }
}
