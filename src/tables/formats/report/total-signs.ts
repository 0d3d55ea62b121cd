// What tells a total from a company called TOTAL, before anything is added up.
import { normalizeHeader } from '../../columnar/names.js'
import { amountsOf, isSymbol } from './cells.js'
import { isPlainTotalLabel, isTotalLabel } from './total-labels.js'

const KEY_NAME = /(^|_)(id|cod|codigo|cd|co|ibge|ano|mes|year|trimestre|semestre|safra|exercicio)(_|$)/

/** Such as `valor_mes`, or `jan_2024`. */
const AMOUNT_NAME =
  /^(valor|vl|total|meta|qtde?|quantidade|custo|gasto|receita|despesa|saldo|salario|vendas|media)s?_|\d{4}|\d\d_\d\d|_\w+_\w+_/

/** A total may have anything in such a column. */
export const isKeyName = (name: string): boolean =>
  KEY_NAME.test(normalizeHeader(name)) && !AMOUNT_NAME.test(normalizeHeader(name))

/** In such a column, `Brasil` has a code or a level that none of its states shares. */
export const isPlaceCodeName = (name: string): boolean =>
  /^((cod|codigo|cd|co|sigla|sg|id(?=_))(_(ibge|uf|estado|local\w*|territ\w*))?|uf|ibge|nivel\w*)$/.test(
    normalizeHeader(name),
  )

const FIRM_NAME =
  /(^|_)(empresa|nome|razao|fornecedor|cliente|marca|distribuidora|bandeira|posto|loja|produto|plano|operadora?|transportadora|seguradora|concessionaria|companhia|fabricante|revenda|credor|favorecido|company|name)s?(_|$)/

/** Such a column may well have a row that is called `TOTAL`. */
export const isFirmName = (name: string): boolean => FIRM_NAME.test(normalizeHeader(name))

const RATE_NAME =
  /(^|_)(taxa|tx|medi[ao]|mediana|pct|perc|percentual|porcentagem|proporcao|razao|indice|coeficiente|preco|capita|densidade|variacao|^nota$|ideb|idhm?|gini|rate|mean|price)s?(_|$)/

/** Its total is no sum, and nobody adds such a column up. */
export const isRateName = (name: string): boolean =>
  name.includes('%') || (RATE_NAME.test(normalizeHeader(name)) && !/total/i.test(name))

/** A row with a number of its own in such a column is a company or a person. */
export const isTaxIdName = (name: string): boolean => /(^|_)(cnpj|cpf)(_|$)/.test(normalizeHeader(name))

/** Such as `12 lojas`, which a total may have under the shops' names. */
export const isCount = (text: string): boolean => /^\d+ \p{L}+$/u.test(text)

type Texts = readonly string[]

/** False where the row has text of its own, as no total of the rows above or below it has. A plain `Total` must have two. */
export function mayTotalNeighbours(
  label: string,
  [above, row, below]: [Texts, Texts, Texts],
  isKey: readonly boolean[],
): boolean {
  const isOwn = (text: string, at: number): boolean =>
    Boolean(text && above[at] && below[at] && !isKey[at]) &&
    !(above.includes(text) || below.includes(text)) &&
    !(amountsOf(text) || isSymbol(text) || isCount(text) || isTotalLabel(text))
  return row.filter(isOwn).length < (isPlainTotalLabel(label) ? 2 : 1)
}
