import { type Clue, type Layout, layout } from '../../lake/index.js'
import { ownText } from '../../platform/index.js'
import type { ColumnPattern, Field } from '../../tables/index.js'
import type { Layer } from './form.js'

function layeredContract(far: Layer['contract'] = {}, near: Layer['contract'] = {}): Layer['contract'] {
  const fields = new Map([...(far.fields ?? []), ...(near.fields ?? [])].map((field) => [field.name, field]))
  return {
    ...far,
    ...near,
    fields: [...fields.values()],
    ...(far.patterns && near.patterns && { patterns: [...near.patterns, ...far.patterns] }),
    ...(far.renames && near.renames && { renames: { ...far.renames, ...near.renames } }),
  }
}

const both = <Part extends object>(far?: Part, near?: Part): Part | undefined =>
  far && near ? { ...far, ...near } : (near ?? far)

/** The layers as one. The nearest comes last. */
export const layered = (...layers: readonly (Layer | undefined)[]): Layer =>
  layers.reduce<Layer>(
    (far, near = {}) => ({
      partitionTypes: near.partitionTypes ?? far.partitionTypes,
      reader: near.reader ?? far.reader,
      alias: near.alias ?? far.alias,
      constantColumns: near.constantColumns ?? far.constantColumns,
      splitMembers: near.splitMembers ?? far.splitMembers,
      fewestColumns: near.fewestColumns ?? far.fewestColumns,
      refuseRaggedRows: near.refuseRaggedRows ?? far.refuseRaggedRows,
      infersTypes: near.infersTypes ?? far.infersTypes,
      searchedColumn: near.searchedColumn ?? far.searchedColumn,
      contract: layeredContract(far.contract, near.contract),
      read: both(far.read, near.read),
      signs: both(far.signs, near.signs),
      columns: both(far.columns, near.columns),
      apart: [...(far.apart ?? []), ...(near.apart ?? [])],
      figures: near.figures ?? far.figures,
      sentinels: near.sentinels ?? far.sentinels,
    }),
    {},
  )

/** Fields for names that have spaces between them. Those that `ruleOf` gives no type are text. */
export const fieldsOf = (names: string, ruleOf: (name: string, at: number) => Partial<Field>): Field[] =>
  names.split(/\s+/).map((name, at) => ({ name, type: 'text', ...ruleOf(name, at) }))

/** The two names end the sentences "it has the columns of …" and "tem as colunas de …". */
export const layoutOf = (en: string, pt: string, columns: string): Layout => layout(ownText({ en, pt }), columns)

/** A column whose `foreign` values are another dataset's. The two texts say what they then show. */
export function shows(column: string, foreign: string, en: string, pt: string): Clue {
  return { column, foreign, meaning: ownText({ en, pt }) }
}

/** For a source that infers its types: a code looks like a number until the day that it is `PDD`. */
export const CODES: ColumnPattern = {
  type: 'text',
  match:
    '*cnpj* *cpf* *cep* *codigo* *serie* *matricula* cd_* co_* cod_* id_* sq_* tp_* in_* sg_* ddd* tel* fax*'.split(
      ' ',
    ),
}
