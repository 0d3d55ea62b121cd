// Makes each program one file, and saves the bytecode that its usual work needs. src/platform/start.ts runs both.
import { execFile } from 'node:child_process'
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { buildSync } from 'esbuild'
import { build } from 'rolldown'

/** From its module in lib/ to the file that starts it. */
const PROGRAMS = {
  main: ['lib/cli/main.js', 'dist/cli/main.js'],
  'task-main': ['lib/jobs/build/task-main.js', 'dist/bundles/task-main.cjs'],
  'audit-thread': ['lib/jobs/audit/worker.js', 'dist/bundles/audit-thread.cjs'],
  'encoder-thread': ['lib/tables/convert/encoder-thread.js', 'dist/bundles/encoder-thread.cjs'],
}
const COMMON_JS = { bundle: true, platform: 'node', target: 'node20.19', format: 'cjs', packages: 'external' }

/** Returns the ids of the modules that it took in. */
export async function bundlePrograms(options) {
  rmSync('dist/bundles', { recursive: true, force: true })
  mkdirSync('dist/bundles', { recursive: true })
  const input = Object.fromEntries(Object.entries(PROGRAMS).map(([name, [path]]) => [name, path]))
  const { output } = await build({ ...options, input, output: { dir: '.cache/programs', cleanDir: true } })
  for (const [name, [, starter]] of Object.entries(PROGRAMS)) {
    // In one file, Rolldown would load every package at the start. esbuild waits for the import that needs it.
    const [{ text }] = buildSync({
      ...{
        ...COMMON_JS,
        entryPoints: [`.cache/programs/${name}.js`],
        write: false,
        minifyWhitespace: true,
        lineLimit: 200,
      },
      ...{ define: { 'import.meta.url': 'bundleUrl', 'import.meta.filename': 'bundleUrl' }, legalComments: 'none' },
    }).outputFiles
    const ascii = text.replace(/[^\0-\x7f]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`)
    const head = "'use strict'; const module = {}, bundleUrl = require('node:url').pathToFileURL(__filename).href;"
    const body = ascii.replace(/^#!.*/, '').replace(/(?<![\w$.])import\(/g, 'importModule(')
    writeFileSync(
      `dist/bundles/${name}.bundle`,
      `(function (require, __filename, __dirname, importModule) { ${head}${body}\n})`,
    )
    const contents = `require('./lib/platform/start.js').start(require('node:path').join(__dirname, '../bundles/${name}.bundle'))`
    buildSync({
      ...COMMON_JS,
      stdin: { contents, resolveDir: '.' },
      outfile: starter,
      banner: { js: '#!/usr/bin/env node' },
    })
  }
  // The loader of ES modules takes a fifth of what is left of the start.
  writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n')
  chmodSync('dist/cli/main.js', 0o755)
  return output.flatMap((chunk) => chunk.moduleIds ?? [])
}

export async function saveBytecode() {
  const cwd = mkdtempSync(join(tmpdir(), 'lagoa-build-'))
  const NODE_OPTIONS = `--require ${JSON.stringify(resolve('scripts/save-bytecode.cjs'))}`
  const env = { ...process.env, NODE_OPTIONS, NODE_EXTRA_CA_CERTS: undefined, XDG_DATA_HOME: cwd, LOCALAPPDATA: cwd }
  const lagoa = (line, OWN_BYTECODE) =>
    promisify(execFile)(process.execPath, [resolve('dist/cli/main.js'), ...line.split(' ')], {
      cwd,
      env: { ...env, OWN_BYTECODE },
    })
  writeFileSync(join(cwd, 'a.csv'), 'dia;valor;nome\n31/01/2024;1,50;ação\n')
  try {
    // These come first, since a run starts from the common bytecode once that exists.
    await lagoa('--help', 'help')
    await lagoa('ingest a.csv --lake lake', 'ingest')
    await lagoa('query FROM/**/bronze_a --lake lake', 'query')
    await lagoa('demo --dir d', 'demo')
    await lagoa('lake select --raw d/raw --out view')
    await lagoa('lake build --input view --lake lake --workers 1 --allow-sleep')
    await lagoa('lake audit --input view --lake lake --no-readers')
    await lagoa('query FROM/**/bronze_a --lake lake --format json', 'query')
  } catch (error) {
    // The programs run without it, and `lagoa doctor` then says what is wrong with this machine.
    console.error(`The bytecode is incomplete, so commands will start more slowly. ${error.message}`)
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}
