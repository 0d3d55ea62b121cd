import { basename, join, relative, sep } from 'node:path'
import * as v from 'valibot'
import { findOffers, offerNamed } from '../../answers/index.js'
import { type ByteProgress, troublesOf } from '../../jobs/build/index.js'
import { DEMO_FOLDER, fillDemo } from '../../jobs/demo/index.js'
import {
  type Choice,
  type DownloadOptions,
  download,
  publishedOf,
  type StepState,
  sizeDownload,
} from '../../jobs/download/index.js'
import { importFiles, placingOf } from '../../jobs/import/index.js'
import { removeOwn } from '../../platform/files/index.js'
import {
  ANY_TEXT,
  BOOLEAN,
  choice,
  errorOf,
  mapping,
  matching,
  msg,
  numeric,
  type Schema,
  TEXT,
  warned,
} from '../../platform/index.js'
import { lakeSourceIds, openFilings, STATES } from '../../sources/index.js'
import { type JobContext, job, type Place } from '../protocol.js'

const NUMBERS = v.optional(v.array(numeric('integer', 1)))
const CHOICE = mapping({
  name: TEXT,
  years: NUMBERS,
  months: NUMBERS,
  ufs: v.optional(v.array(choice([...STATES]))),
}) as Schema<Choice>

/** A doubt about some dropped files. `key` is what its answer comes back under. */
export interface ImportDoubt {
  readonly key: string
  readonly option: 'edition' | 'period' | 'source' | 'replace'
  readonly files: readonly string[]
  readonly sources: readonly string[]
}

/** No job takes an address: they are the publishers' own, or the one that the server was started with. */
function optionsOf({ lakeDir, rawDir, network, isDemo }: Place): DownloadOptions {
  if (isDemo) throw errorOf('usage', 'web.not-in-demo')
  return { ...network, lakeDir, rawDir }
}

export const CATALOGUE_JOBS = {
  offers: job({ args: mapping({ words: ANY_TEXT }), run: ({ words }, { lakeDir }) => findOffers(words, lakeDir) }),
  offer: job({ args: mapping({ name: TEXT }), run: ({ name }, { lakeDir }) => offerNamed(name, lakeDir) }),
  published: job({ args: mapping({ name: TEXT }), run: ({ name }, place) => publishedOf(name, optionsOf(place)) }),

  size: job({
    args: CHOICE,
    run: (choice, context: JobContext<readonly StepState[]>) =>
      sizeDownload(choice, optionsOf(context), context.report),
  }),

  download: job({
    args: CHOICE,
    isHeavy: true,
    run: (choice, context: JobContext<readonly StepState[]>) => download(choice, optionsOf(context), context.report),
  }),

  demo: job({
    args: mapping({ marker: TEXT }),
    isHeavy: true,
    run: ({ marker }, { workDir }) => fillDemo(join(workDir, DEMO_FOLDER), marker),
  }),

  /** Asked first, so that nothing else is copied. */
  'known-files': job({
    args: mapping({ paths: v.array(TEXT) }),
    async run({ paths }) {
      const filingsOf = await openFilings()
      return paths.filter((path) => !/(^|\/)\./.test(path) && placingOf(path, filingsOf, {}))
    },
  }),

  import: job({
    args: mapping({
      batch: matching(/^[\w-]{1,40}$/, msg('web.an-id')),
      answers: v.record(v.string(), ANY_TEXT),
      replace: v.optional(BOOLEAN),
    }),
    isHeavy: true,
    async run({ batch, answers, replace }, context: JobContext<ByteProgress>) {
      const { lakeDir, rawDir } = optionsOf(context)
      const [dir, doubts] = [join(context.dropDir, batch), [] as ImportDoubt[]]
      const nameOf = (file: string): string => relative(dir, file).replaceAll(sep, '/')
      const { files, conversions, warningMessages } = await importFiles([dir], {
        ...{ lakeDir, rawDir, replace },
        onEvent: (event) => event.kind === 'progress' && context.report(event),
        async ask({ option, params }, some) {
          const key = `${option} ${nameOf(some[0] as string)}`
          const sources = lakeSourceIds().filter((id) => JSON.stringify(params ?? {}).includes(`"${id}"`))
          if (!answers[key]) doubts.push({ key, option, sources, files: some.map(nameOf) })
          return answers[key]
        },
      })
      const differing = files.filter(({ question }) => question?.option === 'replace').map(({ file }) => nameOf(file))
      if (differing.length > 0) doubts.push({ key: 'replace', option: 'replace', sources: [], files: differing })
      const placed = files.filter(({ outcome }) => outcome === 'filed' || outcome === 'present')
      for (const { file } of placed) removeOwn(file)
      const troubles = troublesOf(conversions)
      const failures = conversions
        .flatMap(({ sources }) => sources)
        .flatMap(({ tasks }) => tasks.flatMap((task) => task.failures))
      const refused = new Set(failures.map(({ file = '' }) => basename(file)))
      const inLake = placed.filter(({ path = '' }) => !refused.has(basename(path)))
      return {
        ...{ doubts, failures: troubles.failures, ...warned([...warningMessages, ...troubles.warningMessages]) },
        placed: inLake.map(({ file, sourceId, datasetId }) => ({
          file: nameOf(file),
          name: `${sourceId}/${datasetId}`,
        })),
        unknown: files.filter(({ outcome }) => outcome === 'unknown').map(({ file }) => nameOf(file)),
      }
    },
  }),
}
