// Compiles kernel/ to WebAssembly in dist/, and src/ to modules in lib/, which are then bundled into dist/.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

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
if (!existsSync('lib/index.js') || !existsSync('dist/index.d.ts')) rmSync('.cache/tsbuildinfo', { force: true })
for (const [source, output] of Object.entries(WASM_MODULES)) {
  if (existsSync(source) && modified(output) < kernelModified)
    run('assemblyscript/bin/asc.js', [source, '-o', output, ...ASC_FLAGS])
}
run('typescript/bin/tsc', [])
if (!process.exitCode) await import('./bundle.mjs')
