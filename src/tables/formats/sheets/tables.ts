// The tables of a workbook, one for each sheet that has a value.

import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { anyOf, errorOf } from '../../../platform/index.js'
import type { ByteStream } from '../byte-stream.js'
import type { Chunks } from '../containers/entry.js'
import type { Member, UnpackOptions } from '../containers/member.js'
import { spool } from '../containers/scratch.js'
import { fileSource } from '../containers/source.js'
import { expects } from '../read-options.js'
import { rowTable } from '../row-table.js'
import type { Table } from '../table.js'
import { chooseSheets } from './choose-sheets.js'
import { openWorkbook, type WorkbookFile } from './open-workbook.js'
import { recorded, replayed } from './replay.js'
import { type SheetClues, sheetSource } from './sheet-table.js'
import type { WorkbookKind } from './signatures.js'
import { surveySheet } from './survey.js'
import { sheetLabel, type Workbook } from './workbook.js'

export interface WorkbookInput extends SheetClues, UnpackOptions {
  /** Of the raw file. */
  readonly path: string
  readonly member: Member
  /** Tells members of the same name apart. */
  readonly position: number
  readonly bytes: ByteStream
  readonly isFirstReading?: boolean
}

const MAX_REMEMBERED = 512
const remembered = new Map<string, unknown>()

function versionOf({ path, member, position, read }: WorkbookInput): string {
  const { size, mtimeMs, ctimeMs, ino } = statSync(path)
  return JSON.stringify([resolve(path), size, mtimeMs, ctimeMs, ino, member.path, position, read.encoding])
}

/** An ingest opens a file three times, and its first passes need not be repeated. */
function memoryOf(version: string): WorkbookFile['remember'] {
  return async <Result>(what: string, work: () => Promise<Result>): Promise<Result> => {
    const key = `${version} ${what}`
    if (remembered.has(key)) return remembered.get(key) as Result
    // A copy lets go of the pieces of XML that its strings were cut from.
    const result = structuredClone(await work())
    if (remembered.size >= MAX_REMEMBERED) remembered.delete(remembered.keys().next().value as string)
    remembered.set(key, result)
    return result
  }
}

async function* copied(bytes: ByteStream): Chunks {
  for await (const chunk of bytes.rest()) yield Buffer.from(chunk)
}

async function* sheetTables(
  book: Workbook,
  input: WorkbookInput,
  version: string,
): AsyncGenerator<{ table: Table; member: string }> {
  const { read, member } = input
  const remember = memoryOf(version)
  const { headerRow = 0, headerRows = 0 } = read
  const chosen = read.sheets ? chooseSheets(book.sheetNames, read.sheets, input.label) : [...book.sheetNames.keys()]
  let count = 0
  for (const sheet of chosen) {
    const name = book.sheetNames[sheet] as string
    if (read.hiddenSheets === 'skip' && !read.sheets && book.hiddenSheets?.includes(name)) continue
    const label = sheetLabel(input.label, name)
    const survey = await remember(`${sheet} ${headerRow} ${headerRows}`, () =>
      surveySheet(book, sheet, headerRow, headerRows),
    )
    if (survey.isEmpty) {
      if (read.sheets) throw errorOf('usage', 'sheet.empty', { file: label })
      continue
    }
    count++
    const source = sheetSource(
      survey,
      book.rows(sheet),
      { ...input, label, hasResults: book.hasResults },
      { format: book.format, sheet: name, ...(book.hiddenSheets?.includes(name) && { isHidden: true }) },
    )
    try {
      const identity = JSON.stringify([version, label, read, input.asShown])
      const table = (input.isFirstReading ? recorded : replayed)(await rowTable(source, input.headsOnly), identity)
      yield { table, member: member.packed ? `${member.path}/${name}` : name }
    } finally {
      await source.rows.return(undefined)
    }
  }
  if (count === 0) throw errorOf('corrupt-source', 'sheet.all-empty', { file: input.label })
}

export async function* workbookTables(
  kind: WorkbookKind,
  input: WorkbookInput,
): AsyncGenerator<{ table: Table; member: string }> {
  const { path, member, label } = input
  const context = { file: path, member: member.packed ? member.path : '' }
  const version = versionOf(input)
  const remember = memoryOf(version)
  const source = member.packed ? await spool(copied(input.bytes), context) : fileSource(path, context)
  let book: Workbook | undefined
  try {
    book = await openWorkbook(kind, { source, context, label, encoding: input.read.encoding, remember })
    if (!expects(input.read, book.format)) {
      throw errorOf('unsupported-format', 'sheet.unexpected', {
        file: label,
        format: book.format,
        expected: anyOf(input.read.formats ?? []),
      })
    }
    yield* sheetTables(book, input, version)
  } finally {
    await book?.close?.()
    source.close()
  }
}
