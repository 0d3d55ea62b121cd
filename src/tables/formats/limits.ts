/** The longest line, or quoted record, of a text file. */
export const MAX_RECORD_BYTES = 16 << 20
/** Spreadsheets end at 16,384. */
export const MAX_COLUMNS = 20_000
