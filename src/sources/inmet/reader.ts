// All the stations of a raw file as one table, so that a row group is not cut short at the end of each.
import type { ReaderRequest } from '../../lake/index.js'
import { DAMAGED_FILE_HINT, errorOf, msg, someOf } from '../../platform/index.js'
import {
  type Block,
  type BlockSupply,
  ByteStream,
  type Doubt,
  isNonData,
  type OpenedTable,
  type SourceColumn,
  unpack,
} from '../../tables/index.js'
import { listMembers } from '../members.js'
import { CONTRACT, MOMENT } from './columns.js'
import { cutOf, supersedes } from './cuts.js'
import { MomentSet } from './moments.js'
import { RowBuffer } from './row-buffer.js'
import { HEAD_BYTES, readStationHead } from './station-head.js'
import { StationLines } from './station-lines.js'

const LF = 10
const WINDOW_BYTES = 256 << 10

const COLUMNS = CONTRACT.fields.map(
  ({ name }): SourceColumn =>
    name === MOMENT.name ? { header: name, type: 'timestamp', typed: true } : { header: name },
)

/** Runs of whole lines, each valid until the next is asked for. A line that fills the window is given as it is. */
async function* wholeLines(source: ByteStream, window: Buffer): AsyncGenerator<Buffer> {
  for (let held = 0, isLast = false; !isLast; ) {
    const filled = held + (await source.readInto(window.subarray(held)))
    isLast = filled < window.length
    const end = isLast ? filled : window.lastIndexOf(LF) + 1 || filled
    if (end > 0) yield window.subarray(0, end)
    held = window.copy(window, 0, end, filled)
  }
}

async function countLines(runs: AsyncIterable<Buffer>): Promise<number> {
  let count = 0
  for await (const run of runs) for (let at = 0; at < run.length; count++) at = run.indexOf(LF, at) + 1 || run.length
  return count
}

async function earlierCuts({ input }: ReaderRequest): Promise<Set<string>> {
  const paths = (await listMembers(input.file)).filter((path) => !isNonData(path))
  const cuts = paths.map(cutOf)
  return new Set(paths.filter((_, at) => cuts.some((other) => other && cuts[at] && supersedes(other, cuts[at]))))
}

/** The files or stations that each warning names. */
interface Notices {
  readonly superseded: string[]
  /** By column. */
  readonly faultyFacts: Map<string, string[]>
  readonly strays: string[]
}

function doubtsOf({ input }: ReaderRequest, { superseded, faultyFacts, strays }: Notices): Doubt[] {
  const [label, year] = [input.file.name, Number(input.partition.ano)]
  return [
    ...(superseded.length > 0 ? [msg('inmet.earlier-cut', { label, names: someOf(superseded) })] : []),
    ...Array.from(faultyFacts, ([column, codes]) => msg('inmet.faulty-fact', { label, column, names: someOf(codes) })),
    ...(strays.length > 0 ? [msg('inmet.other-year', { label, year, names: someOf(strays) })] : []),
  ].map((message) => ({ kind: 'doubtful-shape', ...message }))
}

async function* stationBlocks(request: ReaderRequest, supply: BlockSupply, notices: Notices): AsyncGenerator<Block> {
  const { file, partition } = request.input
  const year = Number(partition.ano)
  const superseded = await earlierCuts(request)
  const moments = new Map<string, MomentSet>()
  const window = Buffer.allocUnsafe(WINDOW_BYTES)
  const rows = new RowBuffer(supply)
  await rows.open()
  try {
    for await (const member of unpack(file.path, request.options)) {
      if (member.packed && isNonData(member.path)) continue
      const label = member.packed ? `${file.name}/${member.path}` : file.name
      const source = new ByteStream(member.read())
      try {
        if (superseded.has(member.path)) {
          rows.drop('earlier_cut', await countLines(wholeLines(source, window)))
          notices.superseded.push(member.path)
          continue
        }
        const head = readStationHead(await source.peek(HEAD_BYTES), label)
        source.skip(head.end)
        rows.drop('preamble', head.line - 1)
        for (const name of head.faultyFacts)
          notices.faultyFacts.set(name, [...(notices.faultyFacts.get(name) ?? []), head.code])
        const seen = moments.get(head.code) ?? new MomentSet()
        moments.set(head.code, seen)
        const lines = new StationLines(label, head, { seen, rows, year })
        for await (const run of wholeLines(source, window)) {
          for (let at = lines.read(run); at < run.length; at += lines.read(run.subarray(at))) {
            yield rows.close(false)
            await rows.open()
          }
        }
        if (lines.strays > 0) notices.strays.push(head.code)
      } finally {
        await source.close()
      }
    }
    if (moments.size === 0) throw errorOf('corrupt-source', 'inmet.no-station', { file: file.name }, DAMAGED_FILE_HINT)
    yield rows.close(true)
  } finally {
    rows.release()
  }
}

export async function* readTables(request: ReaderRequest): AsyncGenerator<OpenedTable> {
  const label = request.input.file.name
  const notices: Notices = { superseded: [], faultyFacts: new Map(), strays: [] }
  yield {
    member: undefined,
    table: {
      label,
      columns: COLUMNS,
      layout: { kind: 'values', width: COLUMNS.length },
      firstLine: 0,
      preamble: 0,
      sample: () => [],
      blocks: (supply) => stationBlocks(request, supply, notices),
      doubts: () => doubtsOf(request, notices),
    },
  }
}
