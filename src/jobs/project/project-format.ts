// Version 1 of the project file. Users keep these files, so a key is never renamed and never changes its meaning.

export type OneOrMore<Item> = Item | readonly Item[]

export interface SourceEntry {
  readonly source: string
  readonly datasets?: OneOrMore<string | number>
  readonly years?: OneOrMore<string | number>
  readonly months?: OneOrMore<number>
  readonly uf?: OneOrMore<string>
  /** The source's own flags. */
  readonly options?: Readonly<Record<string, string | number>>
  readonly base_url?: string
  readonly references?: boolean
}

interface Ordered {
  readonly name?: string
  /** Steps that it needs, where its SQL does not show that. */
  readonly after?: OneOrMore<string>
}

export interface PipelineEntry extends Ordered {
  readonly file: string
}

export interface DeltaEntry extends Ordered {
  readonly from: string
  readonly table?: string
  readonly query?: string
  readonly key: OneOrMore<string>
  readonly to?: string
  readonly partition_by?: OneOrMore<string>
  readonly delete_missing?: boolean
  readonly max_delete?: number
}

export interface MartEntry extends Ordered {
  readonly query: string
  readonly to: string
  readonly table: string
  readonly max_rows?: number
}

export interface ProjectData {
  readonly raw?: string
  readonly lake?: string
  readonly sources?: readonly SourceEntry[] | null
  readonly pipelines?: readonly (string | PipelineEntry)[] | null
  readonly delta?: readonly DeltaEntry[] | null
  readonly marts?: readonly MartEntry[] | null
  readonly views?: string
  readonly exceptions?: readonly string[] | null
}

export const listed = <Item>(value: OneOrMore<Item> | null | undefined): Item[] => [value ?? []].flat() as Item[]
