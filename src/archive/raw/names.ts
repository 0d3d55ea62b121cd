import { errorOf } from '../../platform/index.js'

const RAW_EXTENSIONS = new Set(
  'csv tsv txt dat json jsonl ndjson xml xls xlsx dbf dbc parquet tar zip 7z rar gz tgz bz2 xz zst'.split(' '),
)
const ANY_STAMP = /@[0-9T]+$/
const DATED_STAMP = /@(\d{8})(?:T(\d{6}))?$/
const STAMP_BEFORE_ENDING = /@(\d{8})(?:T(\d{6}))?(?=(?:\.[^/@]*)?$)/

function stemOf(path: string): string {
  let stem = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
  for (let dot = stem.lastIndexOf('.'); dot > 0; dot = stem.lastIndexOf('.')) {
    if (!RAW_EXTENSIONS.has(stem.slice(dot + 1).toLowerCase())) break
    stem = stem.slice(0, dot)
  }
  return stem
}

/** What all revisions of a raw file share: `caged_202401@20260513.7z` gives `caged_202401`. */
export function fileKey(name: string): string {
  return stemOf(name).replace(ANY_STAMP, '')
}

/** The stamp as 14 digits, or the empty string, which sorts first, when there is none. */
export function versionOf(name: string): string {
  const stamp = DATED_STAMP.exec(stemOf(name))
  return stamp ? `${stamp[1]}${stamp[2] ?? '000000'}` : ''
}

/** The key of one member of an archive: `cnpj_202401@20260101.zip` and `Parte 1.csv` give `cnpj_202401__parte_1`. */
export function compositeFileKey(rawFile: string, member?: string | null): string {
  if (!member) return fileKey(rawFile)
  const slug = fileKey(member)
    .normalize('NFKD')
    .replace(/\P{ASCII}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '')
  return slug ? `${fileKey(rawFile)}__${slug}` : fileKey(rawFile)
}

export interface StampOptions {
  /** `date` (the default) writes `YYYYMMDD`, and `datetime` writes `YYYYMMDDTHHMMSS`. Both are in UTC. */
  readonly precision?: 'date' | 'datetime'
}

export function stampOf(timestamp: Date, { precision }: StampOptions): string {
  return timestamp
    .toISOString()
    .replace(/[-:]/g, '')
    .slice(0, precision === 'datetime' ? 15 : 8)
}

// The standard's key keeps the stamp of a document, whose extension it does not know. These two go by the `@` alone.
export const withoutStamp = (path: string): string => path.replace(STAMP_BEFORE_ENDING, '')

export function stampIn(path: string): string {
  const stamp = STAMP_BEFORE_ENDING.exec(path)
  return stamp ? `${stamp[1]}${stamp[2] ?? '000000'}` : ''
}

/** `<base>@<stamp>.<extension>`. Without a date there is no stamp. */
export function stampFilename(
  base: string,
  extension: string,
  timestamp?: Date | null,
  options: StampOptions = {},
): string {
  const ending = `.${extension.replace(/^\./, '')}`
  if (!timestamp) return base + ending
  if (Number.isNaN(timestamp.getTime())) throw errorOf('usage', 'raw.bad-date', { base })
  return `${base}@${stampOf(timestamp, options)}${ending}`
}

/** Joins the parts that have a value with `_`, then stamps the name. */
export function buildStampedFilename(
  parts: readonly (string | number | null | undefined)[],
  extension: string,
  timestamp?: Date | null,
  options: StampOptions = {},
): string {
  return stampFilename(parts.filter((part) => (part ?? '') !== '').join('_'), extension, timestamp, options)
}
