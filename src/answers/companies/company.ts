import { lakeRoot } from '../../lake/index.js'
import { errorOf, inRun, localPath, type Message, msg, sumOf, type Warned, warned } from '../../platform/index.js'
import type { View } from '../../sources/index.js'
import { exactValues, type QueryValue, quoteLiteral, SqlSession } from '../../tables/index.js'
import type { QueryOptions } from '../query/query-session.js'
import { shelfOf } from '../tables/subject.js'
import { fetchHint, lackingError, leftOutNotices } from '../views/lacking.js'

// One company of the CNPJ register, with its establishments and partners.

export type CompanyRow = Readonly<Record<string, QueryValue>>

export interface Company extends Warned {
  /** Its first eight characters. */
  readonly cnpj_basico: string
  /** The 14 characters that were asked for, if the lake has that establishment. */
  readonly cnpj: string | null
  /** Of `br.empresas`. Null where the lake has only its establishments. */
  readonly empresa: CompanyRow | null
  /** Of `br.estabelecimentos`, the head office first. */
  readonly estabelecimentos: readonly CompanyRow[]
  /** Of `br.socios`. Null where the lake lacks it. */
  readonly socios: readonly CompanyRow[] | null
}

/** From 2026 a CNPJ may have letters, each of which counts as its code less 48. */
function checkDigit(start: string): number {
  const sum = sumOf(
    [...start].reverse().entries(),
    ([at, character]) => (character.charCodeAt(0) - 48) * (2 + (at % 8)),
  )
  return sum % 11 < 2 ? 0 : 11 - (sum % 11)
}

/** A spreadsheet drops leading zeros, so the check digits tell a short CNPJ from a mistake. */
function plainNumber(number: string): string {
  const plain = number.toUpperCase().replace(/^\s*CNPJ\b:?|[\s.\-/–]/g, '')
  if (!/^[\dA-Z]{1,14}$/.test(plain) || !/\d/.test(plain)) throw errorOf('usage', 'cnpj.bad-number', { number })
  const full = plain.padStart(14, '0')
  const isChecked = [12, 13].every((at) => String(checkDigit(full.slice(0, at))) === full[at])
  if (isChecked && (plain.length > 8 || /\/\w+-/.test(number) || (plain.length < 8 && full.startsWith('0001', 8))))
    return full
  if (plain.length <= 8) return plain.padStart(8, '0')
  if (/\/\w{4}\s*$/.test(number) && plain.length === 12) return plain.slice(0, 8)
  throw errorOf('usage', 'cnpj.bad-check-digits', { number })
}

/** Each view's own columns. The company's and its head office's are read once, and not joined to each row. */
const SHOWN = {
  empresas: 'ano mes razao_social natureza_juridica porte capital_social simples mei',
  estabelecimentos: `ano mes cnpj matriz_filial nome_fantasia situacao_cadastral data_situacao_cadastral data_inicio_atividade cnae cnae_descricao
    tipo_logradouro logradouro numero complemento bairro cep municipio municipio_codigo codigo_receita uf`,
  socios: 'ano mes nome_socio tipo_socio cnpj_cpf_socio qualificacao_socio data_entrada_sociedade',
}

async function companyOf(number: string, lakeDir: string): Promise<Company> {
  const asked = plainNumber(number)
  const [basic, shelf, notices] = [asked.slice(0, 8), await shelfOf(lakeDir, 'empresas'), [] as Message[]]
  const opening = SqlSession.open()
  async function rowsOf(name: keyof typeof SHOWN, order: string): Promise<CompanyRow[] | null> {
    const view = shelf.declared.views.get(name) as View
    if (shelf.partsOf(view).length === 0) return null
    const wanted = SHOWN[name].split(/\s+/)
    const {
      sql,
      columns,
      absent,
      notices: own,
    } = shelf.assemble(view, { isExact: true, isWanted: (each) => wanted.includes(each) })
    notices.push(
      ...own,
      ...leftOutNotices(
        [...absent].filter(([each]) => wanted.includes(each)),
        lakeDir,
      ),
    )
    const names = wanted.filter((each) => columns.has(each))
    const result = await (await opening).connection.runAndReadAll(
      `SELECT ${names.join(', ')} FROM (${sql}) WHERE cnpj_basico = ${quoteLiteral(basic)} ORDER BY ${order}`,
    )
    const rows = result.convertRows(exactValues(await import('@duckdb/node-api')))
    return rows.map((row) => Object.fromEntries(names.map((each, at) => [each, row[at] ?? null])))
  }
  const reading = [
    rowsOf('empresas', 'ALL'),
    rowsOf('estabelecimentos', 'matriz_filial DESC, cnpj'),
    rowsOf('socios', 'nome_socio'),
  ]
  await Promise.allSettled([opening, ...reading])
  ;(await opening).close()
  const [companies, estabelecimentos, socios = null] = await Promise.all(reading)
  if (!companies && !estabelecimentos) throw lackingError('lagoa cnpj', ['rfb-cnpj/estabelecimentos'], lakeDir)
  const said = [...new Map(notices.map((each) => [each.message, each])).values()]
  if (!companies?.length && !estabelecimentos?.length)
    throw errorOf(
      'not-found',
      'cnpj.not-found',
      { number },
      said.find(({ id }) => id === 'view.some-parts'),
    )
  if (!socios) said.push(msg('cnpj.no-partners', { hint: fetchHint(['rfb-cnpj/socios'], lakeDir) }))
  const cnpj = estabelecimentos?.some((each) => each.cnpj === asked) ? asked : null
  if (!cnpj && asked !== basic) said.push(msg('cnpj.no-establishment', { number }))
  return {
    cnpj_basico: basic,
    cnpj,
    empresa: companies?.[0] ?? null,
    estabelecimentos: estabelecimentos ?? [],
    socios,
    ...warned(said),
  }
}

/** `number` is a CNPJ or its first eight characters, with or without marks and leading zeros. */
export const findCompany = (number: string, options: Pick<QueryOptions, 'lakeDir' | 'signal'> = {}): Promise<Company> =>
  inRun(options, () => companyOf(number, localPath(options.lakeDir ?? lakeRoot())))
