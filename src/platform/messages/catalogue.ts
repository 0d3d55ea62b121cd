// Every message of the product. CONTRIBUTING.md says how to write one.

import { answers } from './catalogue/answers.js'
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
import { helpFlags } from './catalogue/help-flags.js'
import { helpUsage } from './catalogue/help-usage.js'
import { ingest } from './catalogue/ingest.js'
import { lake } from './catalogue/lake.js'
import { lakeCheck } from './catalogue/lake-check.js'
import { lakeWrite } from './catalogue/lake-write.js'
import { pipeline } from './catalogue/pipeline.js'
import { platform } from './catalogue/platform.js'
import { plugins } from './catalogue/plugins.js'
import { postgres } from './catalogue/postgres.js'
import { project } from './catalogue/project.js'
import { query } from './catalogue/query.js'
import { questions } from './catalogue/questions.js'
import { reports } from './catalogue/reports.js'
import { reportsAnswers } from './catalogue/reports-answers.js'
import { reportsLake } from './catalogue/reports-lake.js'
import { reportsSources } from './catalogue/reports-sources.js'
import { schema } from './catalogue/schema.js'
import { sharing } from './catalogue/sharing.js'
import { sheets } from './catalogue/sheets.js'
import { sources } from './catalogue/sources.js'
import { validation } from './catalogue/validation.js'
import { web } from './catalogue/web.js'
import type { Entry } from './entry.js'

const CATALOGUES = [
  answers,
  archive,
  audit,
  build,
  containers,
  convert,
  delta,
  documents,
  fetch,
  formats,
  helpFlags,
  helpUsage,
  help,
  ingest,
  lakeCheck,
  lakeWrite,
  lake,
  pipeline,
  platform,
  plugins,
  postgres,
  query,
  questions,
  project,
  sharing,
  reportsAnswers,
  reportsLake,
  reportsSources,
  reports,
  schema,
  sheets,
  sources,
  validation,
  web,
] as const

type Merged<Parts> = Parts extends readonly [infer First, ...infer Rest] ? First & Merged<Rest> : unknown

export type Catalogue = Merged<typeof CATALOGUES>

/** The build writes it to dist/messages/, where it is read from. */
export const CATALOGUE: Readonly<Record<string, Entry>> = Object.assign({}, ...CATALOGUES)
