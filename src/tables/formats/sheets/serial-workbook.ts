// Workbooks whose sheets follow one another in one document, so that reaching one means passing those before it.
import type { Merge, SheetRow, Workbook } from './workbook.js'

export type SheetEvent =
  | { readonly sheetName: string }
  /** Of the sheet at hand. */
  | { readonly isHidden: true }
  | { readonly merge: Merge }
  /** `repeats` counts the row itself. */
  | { readonly row: SheetRow; readonly repeats: number }
  | { readonly sheetEnds: true }

export type SheetEvents = AsyncGenerator<readonly SheetEvent[]>

const ROWS_PER_BATCH = 1024

type SheetList = Pick<Workbook, 'sheetNames' | 'hiddenSheets'>

export async function sheetListOf(events: SheetEvents): Promise<SheetList> {
  const [sheetNames, hiddenSheets]: [string[], string[]] = [[], []]
  for await (const batch of events) {
    for (const event of batch) {
      if ('sheetName' in event) sheetNames.push(event.sheetName)
      else if ('isHidden' in event) hiddenSheets.push(...sheetNames.slice(-1))
    }
  }
  return { sheetNames, hiddenSheets }
}

interface Cursor {
  readonly events: SheetEvents
  unread: readonly SheetEvent[]
  /** The last sheet that it has entered. */
  sheet: number
}

/** Each sheet is read twice, so two cursors that only move forward spare a pass from the start for every sheet. */
export function serialWorkbook(format: Workbook['format'], sheets: SheetList, start: () => SheetEvents): Workbook {
  const cursors: Cursor[] = []
  return {
    format,
    ...sheets,
    async *rows(sheet, surveyor) {
      const cursor = cursors.find((each) => each.sheet < sheet) ?? { events: start(), unread: [], sheet: -1 }
      if (!cursors.includes(cursor)) cursors.push(cursor)
      for (let hasEnded = false; !hasEnded; ) {
        const next = cursor.unread.length > 0 ? { value: cursor.unread } : await cursor.events.next()
        if ('done' in next && next.done) return
        const events: readonly SheetEvent[] = next.value
        const found: Extract<SheetEvent, { row: SheetRow }>[] = []
        let at = 0
        for (; at < events.length && !hasEnded; at++) {
          const event = events[at] as SheetEvent
          if ('sheetName' in event) cursor.sheet++
          else if (cursor.sheet !== sheet) continue
          else if ('row' in event) found.push(event)
          else if ('merge' in event) surveyor?.onMerge(event.merge)
          else hasEnded = 'sheetEnds' in event
        }
        cursor.unread = events.slice(at)
        const rows: SheetRow[] = []
        for (const { row, repeats } of found) {
          for (let copy = 0; copy < repeats; copy++)
            if (rows.push({ line: row.line + copy, cells: row.cells }) === ROWS_PER_BATCH) yield rows.splice(0)
        }
        yield rows
      }
    },
    async close() {
      for (const { events } of cursors) await events.return(undefined)
    },
  }
}
