// Digits that name something are text: nobody adds them up, and a later one may start with a zero or a letter.

import { type Message, msg } from '../../../platform/index.js'
import { tidyText } from '../../columnar/tidy-text.js'
import { isCnpj, isCpf } from '../gate-documents.js'
import type { Mark } from './numbers.js'
import type { ColumnProfile, Shape } from './profile.js'
import { isUsualToken } from './readings.js'

const CODE_WORDS =
  /(?:^|_)(cpf|cnpj|cep|cnae|cbo|ncm|nbm|sh[246]|cfop|cnes|inep|ibge|nis|pis|rg|ddd|telefone|celular|fone|fax|subclasse|geocod[a-z]*)(?:\d|_|$)/
const CODE_PREFIX = /^(cod|codigo|cd|co)_(?!ano$)|^cod(igo|mun|uf|estab)|_(cod|codigo)$|^muncod/
const MEASURE_WORDS =
  /(^|_)(qt|qtd|qtde|quantidade|total|vl|valor|pop|populacao|n|count|media|soma|taxa|perc|area)(_|$)/
const STATE_PREFIX = /^(1[1-7]|2[1-9]|3[1-35]|4[1-3]|5[0-3])/

function isMunicipality(value: string): boolean {
  const sum = [...value].reduce(
    (total, digit, at) =>
      total + (at % 2 === 1 ? ((2 * Number(digit)) % 10) + Math.floor(Number(digit) / 5) : Number(digit)),
    0,
  )
  return /^\d{7}$/.test(value) && STATE_PREFIX.test(value) && sum % 10 === 0
}

const KINDS: readonly (readonly [string, (value: string) => boolean])[] = [
  ['CPF', (value) => /^\d{11}$/.test(value) && isCpf(value)],
  ['CNPJ', (value) => /^[0-9A-Z]{12}\d\d$/.test(value) && isCnpj(value)],
  ['municipality', isMunicipality],
]

/** Why a column of digits is a code, if it is. `sample` holds some of its values. */
export function codeReason(name: string, sample: readonly string[]): Message | undefined {
  const values = [...new Set(sample.map(tidyText).filter(Boolean))].slice(0, 100)
  if (CODE_PREFIX.test(name)) return msg('infer.named-as-code')
  if (MEASURE_WORDS.test(name)) return undefined
  const word = CODE_WORDS.exec(name)?.[1]
  if (word) return msg('infer.named-as-known-code', { code: word.toUpperCase() })
  const share = (fits: (value: string) => boolean): number => values.filter(fits).length / values.length
  if (/munic|^mun_/.test(name) && share((value) => /^\d{6,7}$/.test(value) && STATE_PREFIX.test(value)) > 0.9)
    return msg('infer.municipality-codes')
  // A few real municipalities have a wrong check digit, and one number in ten has a right one by chance.
  const kind = KINDS.find(([, fits]) => share(fits) > 0.9 && values.length >= (fits === isMunicipality ? 3 : 1))
  return kind && msg('infer.check-digits', { kind: kind[0] })
}

/** The shapes of a column that is named for codes, if all but its null tokens have digits. */
export function digitCodesIn(name: string, { shapes, prose }: ColumnProfile): Shape[] {
  if (prose !== undefined || !codeReason(name, [])) return []
  const values = shapes.filter(({ text }) => !isUsualToken(text) || text === '0')
  return values.every(({ text }) => /[09]/.test(text)) ? values : []
}

/** pandas writes `3550308.0` once a column of codes has a blank. */
export const areFloats = (codes: readonly Shape[]): boolean =>
  codes.some(({ text }) => text.includes('.')) &&
  codes.every(({ text, most }) => /^9{2,}(\.9)?$/.test(text) && most[1] === 0)

const NUMBERING_WORDS =
  /^(sub)?(item|secao|capitulo|versao|version|artigo|nivel|topico|conta|competencia|periodo|semestre)(_|$)/
/** Its points and commas say nothing of the table's numbers. */
export const isNamedForCodes = (name: string): boolean =>
  codeReason(name, []) !== undefined || (NUMBERING_WORDS.test(name) && !MEASURE_WORDS.test(name))

const isMonth = ({ text, least, most }: Shape): boolean =>
  /^[09]{1,2}\.9999$/.test(text) &&
  (least[0] as number) >= 1 &&
  (most[0] as number) <= 12 &&
  (least[1] as number) >= 1950 &&
  (most[1] as number) <= 2050

/** Whether digits around a point are an item such as `1.10` or a month such as `10.2020`, which a number would change. */
export function isNumbering(name: string, shapes: readonly Shape[], sample: readonly string[], usual: Mark): boolean {
  const pointed = shapes.filter(({ text, native }) => !native && /^[09]+\.9+$/.test(text))
  if (pointed.length === 0 || MEASURE_WORDS.test(name)) return false
  if (NUMBERING_WORDS.test(name))
    return pointed.some(({ text, most }) => !/\.999$/.test(text) && (most[1] as number) > 0)
  if (usual === '.') return false
  const spelt = new Set(
    [...sample.map(tidyText), ...pointed.map(({ example }) => example)].filter((value) => /\.\d*[1-9]/.test(value)),
  )
  return shapes.every(isMonth) || new Set(Array.from(spelt, Number)).size < spelt.size
}
