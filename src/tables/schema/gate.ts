// Quality rules, as a pipeline file spells them. They judge values after the cast.

/** `warn` keeps the row, `reject` leaves it out and keeps it among the rejects, and `fail` stops the run. */
export type GateAction = 'warn' | 'reject' | 'fail'

export type GateRule = {
  readonly action: GateAction
  /** Globs for the names of the files that may lack the rule's columns. Not for `not_null` or `row_count`. */
  readonly missing_in?: string | readonly string[]
} & (
  | { readonly rule: 'not_null' | 'cpf' | 'cnpj'; readonly column: string }
  | { readonly rule: 'unique'; readonly columns: readonly string[] }
  | { readonly rule: 'range'; readonly column: string; readonly min?: string | number; readonly max?: string | number }
  | { readonly rule: 'pattern'; readonly column: string; readonly pattern: string }
  | { readonly rule: 'allowed'; readonly column: string; readonly values: readonly (string | number | boolean)[] }
  | { readonly rule: 'row_count'; readonly min?: number; readonly max?: number }
  /** Without a column, it holds for each one. `max_share` is from 0 to 1. */
  | { readonly rule: 'failed_casts'; readonly column?: string; readonly max_share: number }
)
