/** A year, or a month of it. Both are as written in names: `2024`, `01`. */
export interface Period {
  readonly year: string
  readonly month?: string
}

/** A regular expression for `2024`, `202401` and `2024-01`, with the groups `year` and `month`. */
export const PERIOD = String.raw`(?<year>(?:19|20)\d\d)(?:-?(?<month>0[1-9]|1[0-2]))?`

export const BY_YEAR = { ano: 'int' } as const
export const BY_MONTH = { ano: 'int', mes: 'varchar' } as const

/** `2024` or `202401`. */
export function periodToken({ year, month = '' }: Period): string {
  return year + month
}

/** Every way in which the standard lets a name write the period. */
export function periodSpellings({ year, month }: Period): string[] {
  return month ? [year + month, `${year}-${month}`] : [year]
}
