import type { Catalog } from '../../archive/index.js'
import type { LakeConverter } from '../converter.js'
import type { Answers } from '../views/form.js'

/**
 * Converts a source's folder by its own means, such as `LakeWriter`. `datasets` is undefined for all of them. For the
 * summary, it may return what its writes returned, or `{ converted, skipped, errors }`.
 */
export type ConvertFunction = (
  inputDir: string,
  lakeDir: string,
  datasets: readonly string[] | undefined,
  force: boolean,
) => unknown

export interface FetcherAppOptions extends Answers {
  /** `ipea` or `ipea-fetcher`. The source's id is the one in package.json. */
  readonly name: string
  readonly help?: string
  /** What `list` and `sync` offer. */
  readonly catalog?: Catalog
  /** How the raw files convert, as plans. It runs on the same road as the built-in sources. */
  readonly converter?: LakeConverter
}

/** What a plug-in's module exports by default. */
export class FetcherApp {
  readonly name: string
  readonly help: string
  readonly catalog: Catalog | undefined
  readonly converter: LakeConverter | undefined
  readonly views: Answers['views']
  readonly indicators: Answers['indicators']
  convert: ConvertFunction | undefined
  pipeline: ConvertFunction | undefined

  constructor({ name, help = '', catalog, converter, views, indicators }: FetcherAppOptions) {
    this.name = name
    this.help = help
    this.catalog = catalog
    this.converter = converter
    this.views = views
    this.indicators = indicators
  }

  /** Makes this function what `convert` and `lake build` run, in place of a `converter`. */
  commandConvert(convert: ConvertFunction): ConvertFunction {
    this.convert = convert
    return convert
  }

  /** Makes this function what `pipeline` runs after its sync. By default that is whatever `convert` runs. */
  commandPipeline(convert: ConvertFunction): ConvertFunction {
    this.pipeline = convert
    return convert
  }
}
