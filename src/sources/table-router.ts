// Places an archive or a workbook whose members are different tables, or different partitions of one.
import { posix } from 'node:path'
import type { Partition, PlannedInput } from '../lake/index.js'
import {
  allOf,
  DAMAGED_FILE_HINT,
  errorOf,
  type Failure,
  groupBy,
  LagoaError,
  msg,
  someOf,
  toFailure,
} from '../platform/index.js'
import { isNonData } from '../tables/index.js'
import { listMembers, memberGlob } from './members.js'
import type { DatasetShape, Sorter } from './sorter.js'

export interface Route {
  readonly shape: DatasetShape
  readonly partition: Partition
  /** Beside the file's own. */
  readonly replaces?: readonly string[]
}

type Routes = readonly (readonly [name: string, route: Route])[]

/** Each name that is to be converted, with where it goes. It may throw, which refuses the file. */
export type Router = (names: readonly string[]) => Routes | Promise<Routes>

/** The file as a whole. It is placed so only to fail, where its tables cannot be told. */
export interface Whole extends Route, Pick<PlannedInput, 'file' | 'companions' | 'constants'> {}

function refuse(sorter: Sorter, { shape, ...input }: Whole, refusal: Failure): void {
  sorter.place(shape, { ...input, refusal })
}

async function routesOf({ file }: Whole, names: readonly string[], router: Router): Promise<Routes> {
  const routes = await router(names)
  if (routes.length > 0) return routes
  const text = msg('source.no-table', { file: file.name, hasOthers: names.length > 0, names: someOf(names) })
  throw new LagoaError(text, { code: 'corrupt-source', hint: DAMAGED_FILE_HINT })
}

/** Members are selected by their base names, so namesakes in two folders would both be read. */
function refuseNamesakes({ file }: Whole, members: readonly string[], chosen: ReadonlySet<string>): void {
  for (const namesakes of groupBy(members, (path) => posix.basename(path).toLowerCase()).values()) {
    if (namesakes.length === 1 || !namesakes.some((path) => chosen.has(path))) continue
    throw errorOf('ambiguous-source', 'source.namesakes', { file: file.name, members: allOf(namesakes) })
  }
}

/** A file that is no archive is its own only member. Returns the routes that were taken. */
export async function placeMembers(sorter: Sorter, whole: Whole, router: Router): Promise<Route[]> {
  const { file, replaces = [] } = whole
  try {
    const members = (await listMembers(file)).filter((path) => path === file.name || !isNonData(path))
    const routes = await routesOf(whole, members, router)
    refuseNamesakes(whole, members, new Set(routes.map(([path]) => path)))
    for (const [path, { shape, partition, replaces: more = [] }] of routes) {
      const selection = path !== file.name && { read: { members: [memberGlob(path)] } }
      sorter.place(shape, { file, partition, ...selection, replaces: [...replaces, ...more] })
    }
    return routes.map(([, route]) => route)
  } catch (error) {
    refuse(sorter, whole, toFailure(error))
    return []
  }
}

/** False if the file is no workbook. Sheets without a value are not offered to the router. */
export async function placeSheets(sorter: Sorter, whole: Whole, router: Router): Promise<boolean> {
  const { file, replaces } = whole
  try {
    const sheets = await (await import('../tables/formats/sheets/loose-workbook.js')).filledSheets(file.path)
    if (!sheets) return false
    for (const [sheet, { shape, partition }] of await routesOf(whole, sheets, router))
      sorter.place(shape, { file, partition, read: { sheets: [sheet] }, replaces })
  } catch (error) {
    refuse(sorter, whole, toFailure(error))
  }
  return true
}
