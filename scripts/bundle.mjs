// Bundles lib/ and page/ into dist/. Node takes most of a millisecond to load each module, however small.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { toJsonSchema } from '@valibot/to-json-schema'
import { buildSync } from 'esbuild'
import { build } from 'rolldown'
import { globSync } from 'tinyglobby'
import { CATALOGUE } from '../lib/platform/messages/catalogue.js'
import { bundlePage } from './build-page.mjs'
import { writeLicences } from './licences.mjs'

/** What is started or loaded by its path. */
const ENTRIES = [
  'index.js',
  'cli/main.js',
  'jobs/audit/worker.js',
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
  {
    name: 'cli',
    test: /lib.(cli.(exit|language|options|output|invocation|delta-flag|ingest.(read-)?flags)|web.flags)[.]js/,
  },
]
/** These start once for each task or thread, and one CommonJS file starts soonest. */
const PROGRAMS = {
  'task-main': 'lib/jobs/build/task-main.js',
  'encoder-thread': 'lib/tables/convert/encoder-thread.js',
}
/** Most runs need a little of these packages, so that part is taken in. */
const TAKEN_IN = /^(commander|intl-messageformat|@formatjs\/|valibot)/

const isExternal = (id) => !/^(\.|\/|\0|lib\/|\w:)/.test(id) && !TAKEN_IN.test(id)
const options = {
  platform: 'node',
  external: isExternal,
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
await build({ ...options, input: PROGRAMS, output: { dir: '.cache/programs', cleanDir: true } })
// In one file, Rolldown would load every package at the start. esbuild waits for the import that needs it.
buildSync({
  entryPoints: Object.keys(PROGRAMS).map((name) => `.cache/programs/${name}.js`),
  outdir: 'dist/bundles',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
  define: { 'import.meta.url': 'bundleUrl' },
  banner: { js: "'use strict'\nconst bundleUrl = require('node:url').pathToFileURL(__filename)" },
})
writeLicences(
  'dist/licences.txt',
  output.flatMap((chunk) => chunk.moduleIds ?? []),
)
writeLicences('dist/page/licences.txt', bundlePage())
const { PIPELINE } = await import('../lib/jobs/pipeline/pipeline-schema.js')
const { PROJECT } = await import('../lib/jobs/project/project-schema.js')
for (const [name, form] of Object.entries({ pipeline: PIPELINE, project: PROJECT })) {
  const schema = toJsonSchema(form, { typeMode: 'output', ignoreActions: ['check', 'raw_check', 'finite'] })
  writeFileSync(`dist/${name}.schema.json`, `${JSON.stringify({ title: `Lagoa ${name}`, ...schema }, null, 2)}\n`)
}
chmodSync('dist/cli/main.js', 0o755)
