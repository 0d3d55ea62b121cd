// Compiles kernel/ to WebAssembly and src/ to JavaScript, both into dist/.
import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { buildSync } from 'esbuild'

const require = createRequire(import.meta.url)
const WASM_MODULES = {
  'kernel/index.ts': 'dist/tables/columnar/kernel.wasm',
  'kernel/explode.ts': 'dist/tables/formats/dbf/explode.wasm',
}
const ASC_FLAGS = ['-O3', '--runtime', 'stub', '--enable', 'simd', '--noAssert', '--use', 'abort=']

function run(tool, args) {
  const { status } = spawnSync(process.execPath, [require.resolve(tool), ...args], { stdio: ['ignore', 2, 2] })
  if (status !== 0) process.exitCode = 1
}

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
const kernelModified = Math.max(...readdirSync('kernel').map((name) => modified(join('kernel', name))))

// The incremental compiler would not notice that its output is gone.
if (!existsSync('dist/index.js')) rmSync('.cache/tsbuildinfo', { force: true })
for (const [source, output] of Object.entries(WASM_MODULES)) {
  if (existsSync(source) && modified(output) < kernelModified)
    run('assemblyscript/bin/asc.js', [source, '-o', output, ...ASC_FLAGS])
}
run('typescript/bin/tsc', [])
// A process or thread that loads one CommonJS file starts in a third of the time that a hundred modules take.
buildSync({
  entryPoints: {
    'task-main': 'dist/jobs/build/task-main.js',
    'encoder-thread': 'dist/tables/convert/encoder-thread.js',
  },
  outdir: 'dist/bundles',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
  define: { 'import.meta.url': 'bundleUrl' },
  banner: { js: "'use strict'\nconst bundleUrl = require('node:url').pathToFileURL(__filename)" },
})
await import('./build-page.mjs')
const { PIPELINE_JSON_SCHEMA } = await import('../dist/jobs/pipeline/pipeline-format.js')
writeFileSync('dist/pipeline.schema.json', `${JSON.stringify(PIPELINE_JSON_SCHEMA, null, 2)}\n`)
if (existsSync('dist/cli/main.js')) chmodSync('dist/cli/main.js', 0o755)
