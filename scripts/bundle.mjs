// Bundles lib/ and page/ into dist/. Node takes most of a millisecond to load each module, however small.
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { toJsonSchema } from '@valibot/to-json-schema'
import { build } from 'rolldown'
import { globSync } from 'tinyglobby'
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
/** These start once for each task or thread, and one CommonJS file starts soonest. */
const PROGRAMS = { 'task-main': 'jobs/build/task-main.js', 'encoder-thread': 'tables/convert/encoder-thread.js' }
/** Most runs need a little of these packages, so that part is taken in. */
const TAKEN_IN = /^(intl-messageformat|@formatjs\/|valibot)/

const options = {
  platform: 'node',
  external: (id) => !/^(\.|\/|\0|lib\/|\w:)/.test(id) && !TAKEN_IN.test(id),
  // A room's door then costs nothing: each file loads only what it uses from behind it.
  treeshake: { moduleSideEffects: false },
  checks: { ineffectiveDynamicImport: false },
}

rmSync('dist/chunks', { recursive: true, force: true })
const { output } = await build({
  ...options,
  input: Object.fromEntries(globSync(ENTRIES, { cwd: 'lib' }).map((path) => [path.slice(0, -3), `lib/${path}`])),
  output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js' },
})
for (const [name, path] of Object.entries(PROGRAMS)) {
  const file = `dist/bundles/${name}.cjs`
  await build({ ...options, input: `lib/${path}`, output: { file, format: 'cjs', codeSplitting: false, strict: true } })
}
writeLicences(
  'dist/licences.txt',
  output.flatMap((chunk) => chunk.moduleIds ?? []),
)
writeLicences('dist/page/licences.txt', bundlePage())
const { PIPELINE } = await import('../lib/jobs/pipeline/pipeline-schema.js')
const schema = toJsonSchema(PIPELINE, { typeMode: 'output', ignoreActions: ['check', 'raw_check', 'finite'] })
writeFileSync('dist/pipeline.schema.json', `${JSON.stringify({ title: 'Lagoa pipeline', ...schema }, null, 2)}\n`)
chmodSync('dist/cli/main.js', 0o755)
