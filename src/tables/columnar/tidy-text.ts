// What pasting from a web page, a PDF or a Mac leaves in text. Kept, it would split `São Paulo` into groups that look alike.

const HARD_SPACES = /[\u00a0\u2000-\u200a\u202f]/g
const INVISIBLE_MARKS = /[\u200b\u200e\u200f\u202a-\u202e\ufeff]/g

/** `mayBeUntidy` in kernel/tidy.ts finds the values that this may change. */
export const tidyText = (text: string): string =>
  text.replace(INVISIBLE_MARKS, '').normalize('NFC').replace(HARD_SPACES, ' ').trim()

/** DuckDB's SQL for whether a text has any of those. */
export const isUntidySql = (value: string): string =>
  `(${value} <> nfc_normalize(${value}) OR regexp_matches(${value}, '${`${HARD_SPACES.source}|${INVISIBLE_MARKS.source}`.replace(/\\u(\w{4})/g, '\\x{$1}')}'))`
