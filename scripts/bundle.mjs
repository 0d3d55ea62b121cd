// Bundles lib/ and page/ into dist/. Node takes most of a millisecond to load each module, however small.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { toJsonSchema } from '@valibot/to-json-schema'
import { build } from 'rolldown'
import { globSync } from 'tinyglobby'
import { CATALOGUE } from '../lib/platform/messages/catalogue.js'
import { bundlePage } from './build-page.mjs'
import { bundlePrograms, saveBytecode } from './bundle-programs.mjs'
import { writeLicences } from './licences.mjs'
import { steadySpreads } from './steady-spreads.mjs'

/** What is started or loaded by its path. */
const ENTRIES = [
  'index.js',
  'sources/plugins/child-main.js',
  'sources/*/{reader,nomenclature}.js',
  'tables/formats/containers/seven-zip/wasm-worker.js',
  'web/worker-main.js',
]
/** Small modules that nearly every command loads. Left alone, each would be a chunk. */
const GROUPS = [
  {
    name: 'platform',
    test: /lib.platform.(messages|errors|engine|attempts|package|local-path|files.(folders|user-folders|inside)|run|printable|shell|text|collections|bytes|optional)/,
  },
  { name: 'files', test: /lib.platform.(files.(own-files|publish|flush|lock)|process-tree|sleep)/ },
]
/** Most runs need a little of these packages, so that part is taken in. */
const TAKEN_IN = /^(commander|intl-messageformat|@formatjs\/|valibot)/

/** Loading these from their own files took a third of a small query, or of a small download. */
const IN_PROGRAMS = ['@duckdb/node-api', 'undici', 'htmlparser2', 'entities/decode', 'basic-ftp', 'yaml']

/** DuckDB's binding would drop a U+FEFF that starts a string, so two keys that differ would be printed alike. */
const exactText = {
  name: 'exact-text',
  transform: {
    filter: { id: /@duckdb.node-api.*dataAccessors/ },
    handler: (code) => code.replace('new TextDecoder()', "new TextDecoder('utf-8', { ignoreBOM: true })"),
  },
}

const isExternal = (id) => !/^(\.|\/|\0|lib\/|\w:)/.test(id) && !TAKEN_IN.test(id)
const options = {
  platform: 'node',
  external: isExternal,
  plugins: [exactText, steadySpreads],
  // A room's door then costs nothing: each file loads only what it uses from behind it.
  treeshake: { moduleSideEffects: false },
  checks: { ineffectiveDynamicImport: false },
}

mkdirSync('dist/messages', { recursive: true })
for (const language of ['en', 'pt']) {
  const texts = Object.entries(CATALOGUE).map(([id, entry]) => [id, entry[language]])
  writeFileSync(`dist/messages/${language}.json`, JSON.stringify(Object.fromEntries(texts)))
}
rmSync('dist/chunks', { recursive: true, force: true })
const { output } = await build({
  ...options,
  // Loading its 150 modules one by one was two fifths of a small query.
  external: (id) => isExternal(id) && id !== '@duckdb/node-api',
  input: Object.fromEntries(globSync(ENTRIES, { cwd: 'lib' }).map((path) => [path.slice(0, -3), `lib/${path}`])),
  output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js', codeSplitting: { groups: GROUPS } },
})
const inPrograms = await bundlePrograms({ ...options, external: (id) => isExternal(id) && !IN_PROGRAMS.includes(id) })
writeLicences('dist/licences.txt', [...output.flatMap((chunk) => chunk.moduleIds ?? []), ...inPrograms])
writeLicences('dist/page/licences.txt', bundlePage())
const { PIPELINE } = await import('../lib/jobs/pipeline/pipeline-schema.js')
const { PROJECT } = await import('../lib/jobs/project/project-schema.js')
for (const [name, form] of Object.entries({ pipeline: PIPELINE, project: PROJECT })) {
  const schema = toJsonSchema(form, { typeMode: 'output', ignoreActions: ['check', 'raw_check', 'finite'] })
  writeFileSync(`dist/${name}.schema.json`, `${JSON.stringify({ title: `Lagoa ${name}`, ...schema }, null, 2)}\n`)
}
await saveBytecode()
