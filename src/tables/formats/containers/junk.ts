import type { UnpackOptions } from './member.js'

const DOCUMENTS = 'pdf|docx?|odt|rtf|pptx?|odp|html?|md|sas|sps'
const MEDIA = 'png|jpe?g|gif|bmp|svg|ico|webp|mp3|mp4'
const CHECKSUMS = 'md5|sha1|sha256|sha512|sfv'
const CONTAINERS = 'zip|7z|rar|tar|t?gz|bz2|xz|zst'

// Each rule is narrow on purpose: `licencas_ambientais.csv` is a table, and a table left out is lost without a trace.
const NON_DATA_NAMES: readonly RegExp[] = [
  new RegExp(`\\.(${DOCUMENTS}|${MEDIA}|${CHECKSUMS})$`),
  /^(md5|sha1|sha256|sha512|checksum)(sums?|s)?(([-_ .].*)?\.txt)?$/,
  /[-_ .](md5|sha1|sha256|sha512)\.txt$/,
  /^(~\$|\._|\.~lock\.)/,
  /^(\.ds_store|thumbs\.db|desktop\.ini)$/,
  new RegExp(`^_*(leia|read)[-_ ]?me(?![a-z])(?!.*\\.(${CONTAINERS})$)`),
  /^(licenca|licen[cs]e)(\.txt)?$/,
  // INEP's exams as prose for screen readers.
  /_dosvox.*\.txt$/,
]

/** True for members known not to be data. Anything unknown is data, whatever its extension. */
export function isNonData(memberPath: string): boolean {
  const parts = memberPath.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().split(/[/\\]/)
  const name = parts.at(-1) ?? ''
  return parts.includes('__macosx') || NON_DATA_NAMES.some((rule) => rule.test(name))
}

const DOCUMENT = new RegExp(`(^|/)(?!\\._|~\\$)[^/]*\\.(${DOCUMENTS})$`, 'i')

/** Of the members that are not data, one in which a person may still see a table. */
export const isDocument = (memberPath: string): boolean => DOCUMENT.test(memberPath)

const PLAIN_FILE = /\.(csv|tsv|txt|dat|db[cf]|jsonl?|ndjson|xml|xls[xm]?|ods|parquet|r)$/i

/** A member that will not be read. Any other name may be that of a container with wanted members inside. */
export function isPassedOver(memberPath: string, { mayRead }: UnpackOptions): boolean {
  return mayRead !== undefined && PLAIN_FILE.test(memberPath) && !mayRead(memberPath)
}
