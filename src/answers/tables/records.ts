// A DEF reads its codes from the fixed-width record of a DBF, so typed columns must get their order and padding back.
import { type Header, type Holding, headersOf, MEMBER_KEY_COLUMN, readHoldings } from '../../lake/index.js'
import { errorOf, groupBy } from '../../platform/index.js'
import { declaredDataset } from '../../sources/index.js'
import { ColumnMapper, type MappedColumn, quoteIdentifier, quoteLiteral } from '../../tables/index.js'
import type { LakeTable } from '../explore/tables.js'
import { strftimeOf } from '../views/placeholders.js'
import { type Period, periodOf } from '../views/stored.js'
import type { Subject } from './subject.js'

/** The files that share one header. */
interface Layout {
  readonly fields: readonly MappedColumn[]
  readonly holdings: readonly Holding[]
}

export class Records {
  private constructor(
    private readonly subject: Subject,
    private readonly layouts: readonly Layout[],
    readonly isAsked: (period: Period) => boolean,
  ) {}

  static async of(subject: Subject, table: LakeTable, isAsked: Records['isAsked']): Promise<Records> {
    const { contract, constantColumns = [] } = (await declaredDataset(table.sourceId, table.datasetId)) ?? {}
    const mapper = new ColumnMapper(
      contract && { id: '', version: 1, fields: [], ...contract },
      constantColumns.map(({ name }) => name),
    )
    const { all } = readHoldings(table.dir)
    const asked = all.filter(({ file }) => isAsked(periodOf(file.path)))
    const byHeader = groupBy(asked.length > 0 ? asked : all, (holding) => JSON.stringify(headersOf(holding)[0] ?? []))
    const layouts = Array.from(byHeader, ([text, holdings]) => ({
      fields: mapper.map(JSON.parse(text) as Header),
      holdings,
    }))
    if (layouts.some(({ fields }) => fields[0]?.source.width === undefined))
      throw errorOf('conflict', 'tab.no-widths', { subject: subject.name })
    return new Records(
      subject,
      layouts.sort((a, b) => b.holdings.length - a.holdings.length),
      isAsked,
    )
  }

  /** Of the files that were asked for, as YYYYMM. */
  get months(): number[] {
    const periods = this.layouts.flatMap(({ holdings }) => holdings.map(({ file }) => periodOf(file.path)))
    return [...new Set(periods.map(({ year, month }) => 100 * year + (month || 1)))]
  }

  /** The column that a field became. */
  columnOf(field: string): string | undefined {
    return this.layouts
      .flatMap(({ fields }) => fields)
      .find(({ source }) => source.header.toLowerCase() === field.toLowerCase())?.name
  }

  has(field: string): boolean {
    return this.subject.columns.has(this.columnOf(field) ?? '')
  }

  /**
   * The field as it was written, less its spaces on the right. A text field can be far wider than its numbers, which
   * have as many `digits` as their list reads, or a weight's four.
   */
  #written({ name, source: { type: own, width = 0 }, cast, textName = '' }: MappedColumn, digits: number): string {
    const [stored, column] = [this.subject.columns.get(name), quoteIdentifier(name)]
    const format = (own === 'text' && cast.formats?.find(({ length }) => length === width)) || 'YYYYMMDD'
    const value = !stored
      ? 'NULL'
      : stored.type === 'date'
        ? `strftime(${column}, '${strftimeOf(format)}')`
        : own !== 'text'
          ? `lpad(CAST(${column} AS VARCHAR), ${width}, ' ')`
          : /int/.test(stored.type)
            ? `printf('%0${Math.min(width, name.startsWith('peso') ? 4 : digits)}d', ${column})`
            : column
    return `coalesce(${[value, ...(this.subject.columns.has(textName) ? [quoteIdentifier(textName)] : []), "''"].join(', ')})`
  }

  #codeIn({ fields }: Layout, field: string, start: number, width: number, runsOn: boolean): string {
    const first = fields.findIndex(({ source }) => source.header.toLowerCase() === field.toLowerCase())
    if (first < 0) return 'NULL'
    const pieces: string[] = []
    let left = start + width - 1
    for (const each of fields.slice(first, runsOn ? undefined : first + 1)) {
      const taken = each === fields.at(-1) || !runsOn ? left : Math.min(left, each.source.width ?? 0)
      if (taken > 0) pieces.push(`rpad(${this.#written(each, left)}, ${taken}, ' ')`)
      left -= taken
    }
    return start > 1 ? `substr(${pieces.join(' || ')}, ${start})` : pieces.join(' || ')
  }

  /** SQL for `width` characters from `start`. It is null in the files that lack the field. */
  code(field: string, start: number, width: number, runsOn: boolean): string {
    const [usual, ...others] = groupBy(this.layouts, (layout) => this.#codeIn(layout, field, start, width, runsOn))
    const cases = others.map(([sql, layouts]) => {
      const holdings = layouts.flatMap((layout) => layout.holdings)
      const [column, names] = holdings[0]?.file.grouped
        ? [MEMBER_KEY_COLUMN, holdings.map(({ origin }) => origin.key)]
        : ['_file', holdings.map(({ origin }) => origin.file ?? origin.key)]
      return `WHEN ${column} IN (${names.map(quoteLiteral).join(', ')}) THEN ${sql}`
    })
    return cases.length > 0 ? `CASE ${cases.join(' ')} ELSE ${usual?.[0]} END` : (usual?.[0] ?? 'NULL')
  }
}
