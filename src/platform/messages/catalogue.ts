// Every message of the product. CONTRIBUTING.md says how to write one.
import { archive } from './catalogue/archive.js'
import { audit } from './catalogue/audit.js'
import { build } from './catalogue/build.js'
import { containers } from './catalogue/containers.js'
import { convert } from './catalogue/convert.js'
import { delta } from './catalogue/delta.js'
import { documents } from './catalogue/documents.js'
import { fetch } from './catalogue/fetch.js'
import { formats } from './catalogue/formats.js'
import { help } from './catalogue/help.js'
import { ingest } from './catalogue/ingest.js'
import { lake } from './catalogue/lake.js'
import { pipeline } from './catalogue/pipeline.js'
import { platform } from './catalogue/platform.js'
import { plugins } from './catalogue/plugins.js'
import { postgres } from './catalogue/postgres.js'
import { query } from './catalogue/query.js'
import { reports } from './catalogue/reports.js'
import { schema } from './catalogue/schema.js'
import { sheets } from './catalogue/sheets.js'
import { sources } from './catalogue/sources.js'
import { validation } from './catalogue/validation.js'
import { web } from './catalogue/web.js'

export type Catalogue = typeof archive &
  typeof audit &
  typeof build &
  typeof containers &
  typeof convert &
  typeof delta &
  typeof documents &
  typeof fetch &
  typeof formats &
  typeof help &
  typeof ingest &
  typeof lake &
  typeof pipeline &
  typeof platform &
  typeof plugins &
  typeof postgres &
  typeof query &
  typeof reports &
  typeof schema &
  typeof sheets &
  typeof sources &
  typeof validation &
  typeof web

export const CATALOGUE: Catalogue = {
  ...archive,
  ...audit,
  ...build,
  ...containers,
  ...convert,
  ...delta,
  ...documents,
  ...fetch,
  ...formats,
  ...help,
  ...ingest,
  ...lake,
  ...pipeline,
  ...platform,
  ...plugins,
  ...postgres,
  ...query,
  ...reports,
  ...schema,
  ...sheets,
  ...sources,
  ...validation,
  ...web,
}
