// TabWin's DEF: the variables and sums by which a system's files are tabulated.
import { decodeText, decodingOf } from '../encoding.js'

export interface DefVariable {
  readonly name: string
  /** The letter of its line, in upper case: `L` for rows, `C` for columns, `S` for filters, and so on. */
  readonly kind: string
  readonly field: string
  /** From the DEF's folder, with `/` between folders. */
  readonly file: string
  /** For a CNV: where the code starts, from 1. It may run on into the next fields. */
  readonly start: number
  /** For a DBF. */
  readonly labelField: string
  /** A DBF's label stands without its key. */
  readonly isBare: boolean
}

export interface Def {
  /** The names of the files that it is for, such as `RD*.DBC`. */
  readonly pattern: string
  readonly sums: readonly { readonly name: string; readonly field: string }[]
  /** The field that a record counts as, in place of 1. */
  readonly weight: string | undefined
  readonly variables: readonly DefVariable[]
}

export function parseDef(bytes: Buffer): Def {
  const records = decodeText(bytes, decodingOf(bytes))
    .replace(/^\ufeff|\cZ.*/gs, '')
    .split(/\r?\n/)
    .map((line) => ({
      kind: line.charAt(0).toUpperCase(),
      parts: (line.slice(1).split(';')[0] as string).split(',').map((part) => part.trim()),
    }))
  const partsOf = (kind: string): string[][] => records.filter((each) => each.kind === kind).map(({ parts }) => parts)
  return {
    pattern: partsOf('A')[0]?.[0]?.split(/[/\\]/).at(-1) ?? '',
    sums: partsOf('I').flatMap(([name, field]) => (name && field ? { name, field } : [])),
    weight: partsOf('G')[0]?.[0],
    // Headings pose as variables, with parts missing or with no real file.
    variables: records.flatMap(({ kind, parts: [name, field, third = '', file = '', again] }) =>
      /[LCSXDTQ]/.test(kind) && name && field && /\w\.(cnv|dbf)/i.test(file)
        ? {
            ...{ name, kind, field, file: file.replaceAll('\\', '/') },
            ...{ start: Number(third) || 1, labelField: third, isBare: Boolean(again) },
          }
        : [],
    ),
  }
}
