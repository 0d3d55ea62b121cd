import type { CastRule, ColumnPattern, Field } from '../../tables/index.js'
import type { Layer } from '../declared/form.js'

const AMOUNT: CastRule = { type: 'decimal(18,2)' }
const COUNT: CastRule = { type: 'int64' }

/** The first that matches applies. Every other column is text, indicators too, since they hold `9` for "unknown". */
const TYPES: readonly ColumnPattern[] = [
  { match: ['vl_salario_contratual'], ...AMOUNT, thousands: true },
  { match: ['vl_*', 'tempo_emprego', 'salario_mensal', 'salario', 'valorsalariofixo', 'horascontratuais'], ...AMOUNT },
  { match: ['qtd_*', 'idade', 'ano_chegada_brasil', 'saldo_mov', 'saldomovimentacao'], ...COUNT },
  // Some files drop the leading zero, which moves a code to another group: CNAE 01113 is farming, 11135 is beer.
  { match: ['cbo_2002_ocupacao', 'cbo2002ocupacao'], type: 'text', padTo: 6 },
  { match: ['cnae_2_0_subclasse', 'cnae_2_0_subclas', 'subclasse'], type: 'text', padTo: 7 },
  { match: ['cnae_2_0_classe', 'cnae_1_0_classe', 'cnae_95_classe'], type: 'text', padTo: 5 },
]

const UNCLASSIFIED = '{ñ class}'
const WIDEST_FIELD = 24

/** "Unclassified" is cut, and asterisks are repeated, to the width of the field. */
const NULL_TOKENS = [
  ...new Set([...UNCLASSIFIED].map((_, at) => UNCLASSIFIED.slice(0, at + 1).trim())),
  ...Array.from({ length: WIDEST_FIELD }, (_, at) => '*'.repeat(at + 1)),
  'n/d',
]

function fieldOf(entry: string): Field {
  const [name = '', ...aliases] = entry.replace('!', '').split('<')
  const fits = (glob: string): boolean => (glob.endsWith('*') ? name.startsWith(glob.slice(0, -1)) : name === glob)
  const { match: _, ...rule } = TYPES.find(({ match }) => match.some(fits)) ?? { match: [], type: 'text' }
  return { name, aliases, required: entry.startsWith('!'), ...rule }
}

export const CONTRACT: Layer['contract'] = {
  patterns: TYPES,
  dropSuffixes: ['_codigo'],
  trim: true,
  nullTokens: NULL_TOKENS,
}

/** For a list of `columns.ts`. */
export const fieldsIn = (columns: string): Field[] => columns.trim().split(/\s+/).map(fieldOf)
