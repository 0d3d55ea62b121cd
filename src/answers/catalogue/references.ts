// One dataset's reference, in ABNT's NBR 6023 and in BibTeX.

export interface CitedFile {
  readonly file: string
  readonly sha256: string | undefined
  readonly url: string | undefined
  /** When it was downloaded or imported or, where nothing says, converted. ISO 8601. */
  readonly accessedAt: string | undefined
  /** From the raw archive's root. Undefined unless it came from there. */
  readonly path: string | undefined
}

export interface Cited {
  readonly dataset: string
  /** Undefined for a user's own table. */
  readonly publisher: string | undefined
  readonly title: string
  readonly url: string | undefined
  /** Of its files, where they have years. */
  readonly years: readonly number[]
  readonly files: readonly CitedFile[]
}

const MONTHS = 'jan. fev. mar. abr. maio jun. jul. ago. set. out. nov. dez.'.split(' ')
const MOST_NAMED = 6

const accessOf = ({ files }: Cited): string =>
  files
    .map(({ accessedAt = '' }) => accessedAt)
    .sort()
    .at(-1)
    ?.slice(0, 10) ?? ''

/** `2019-2021, 2023` */
export const spansOf = (years: readonly number[]): string =>
  years
    .map((year) => (years.includes(year - 1) ? (years.includes(year + 1) ? '' : `-${year}`) : `, ${year}`))
    .join('')
    .slice(2)

const titleOf = ({ title, years }: Cited): string => (years.length > 0 ? `${title}: ${spansOf(years)}` : title)

function filesOf({ files }: Cited): string {
  const names = files.map(({ file }) => file)
  if (names.length > MOST_NAMED) return `${names.length} arquivos, de ${names[0]} a ${names.at(-1)}`
  return `${names.length === 1 ? 'Arquivo' : 'Arquivos'}: ${names.join(', ')}`
}

export function abnt(cited: Cited): string {
  const { publisher, url } = cited
  const [year = '', month, day] = accessOf(cited).split('-')
  // An entry starts with its jurisdiction, or its whole author, in capitals.
  const author = publisher?.replace(/^[^.]+/, (first) => first.toUpperCase())
  const access = day ? `Acesso em: ${Number(day)} ${MONTHS[Number(month) - 1]} ${year}` : undefined
  const parts = [
    author,
    titleOf(cited),
    `[S. l.], [${year || 's. d.'}]`,
    'Conjunto de dados',
    filesOf(cited),
    url && `Disponível em: ${url}`,
    access,
  ]
  return `${parts.filter(Boolean).join('. ')}.`
}

const SPELT: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '{': '\\textbraceleft{}',
  '}': '\\textbraceright{}',
}
const escaped = (text: string): string => text.replace(/[\\~^{}&%$#_]/g, (mark) => SPELT[mark] ?? `\\${mark}`)

export function bibtex(cited: Cited): string {
  const { dataset, publisher, url } = cited
  const access = accessOf(cited)
  const fields = {
    author: publisher && `{${escaped(publisher)}}`,
    title: `{${escaped(titleOf(cited))}}`,
    year: access.slice(0, 4),
    howpublished: 'Conjunto de dados',
    note: escaped(filesOf(cited)),
    url: url?.replace(/[{}\\]/g, encodeURIComponent),
    urldate: access,
  }
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}}` : []))
  return `@misc{${dataset.replace(/[^a-z\d]+/gi, '-')},\n${lines.join(',\n')}\n}`
}

/** The demo's files have their publishers' names, and are not theirs. */
export const isGenerated = ({ url }: { readonly url?: string }): boolean => url?.startsWith('generated:') ?? false
