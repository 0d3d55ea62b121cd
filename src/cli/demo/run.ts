import { existsSync } from 'node:fs'
import { basename, delimiter, dirname, join, relative, resolve } from 'node:path'
import type { Command } from 'commander'
import { isWithin } from '../../platform/folders.js'
import { commandName } from '../invocation.js'
import { print, shellWord } from '../output.js'
import { writeDemoArchive } from './archive.js'
import { claimDemoFolder } from './folder.js'

const BY_STATE =
  'SELECT uf, mes, count(*) AS admissions, sum(val_tot) AS reais FROM datasus_sih_rd GROUP BY ALL ORDER BY ALL'
const LARGEST = 'SELECT razao_social, capital_social FROM rfb_cnpj_empresas ORDER BY capital_social DESC LIMIT 5'

/** `npm start` moves to the package's root, but the user's shell stays where it was. */
const shellDir = (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) || process.cwd()

const asTyped = (path: string): string =>
  isWithin(shellDir, path) ? relative(shellDir, path).replace(/^(?=[-~]|$)/, './') : path

/** Words that start this very program from the user's shell, whose PATH lacks what npm adds for a script. */
function launcher(): string[] {
  const script = process.argv[1] ?? ''
  const folder = dirname(script)
  if (basename(script) === commandName) {
    const onPath = process.env.PATH?.split(delimiter).some((entry) => resolve(entry) === folder)
    if (onPath && basename(folder) !== '.bin') return [commandName]
    if (folder === join(shellDir, 'node_modules', '.bin')) return ['npx', commandName]
  }
  return ['node', asTyped(script)]
}

/** Walks the whole road through the real commands, each shown as the user could type it. */
export async function runDemo(program: Command, dir: string): Promise<void> {
  const folders = claimDemoFolder(dir)
  const { raw, view, lake } = folders
  const paths = Object.values(folders)
  const typed = (args: readonly string[]): string =>
    [...launcher(), ...args.map((arg) => (paths.includes(arg) ? asTyped(arg) : arg))].map(shellWord).join(' ')

  const files = await writeDemoArchive(raw)
  print(`Generated ${files} raw files in ${asTyped(raw)}: hospital admissions as DATASUS publishes them (DBC)`)
  print('and companies as the Receita Federal does (zipped Latin-1 CSV). None of the data is real.')
  print('One file was published twice, three values are bad and one row is short.')

  const build = ['lake', 'build', '--input', view, '--lake', lake]
  const steps = [
    ['Keep the newest version of each file.', ['lake', 'select', '--raw', raw, '--out', view]],
    ['Convert them to Parquet.', existsSync(lake) ? [...build, '--force'] : build],
    ['Prove that the lake is whole.', ['lake', 'audit', '--lake', lake, '--input', view]],
    ['Ask it a question.', ['query', BY_STATE, '--lake', lake]],
    ['See what did not fit. Nothing is lost uncounted.', ['lake', 'rejects', '--lake', lake]],
  ] as const
  for (const [index, [purpose, args]] of steps.entries()) {
    print(`\n${index + 1}. ${purpose}\n$ ${typed(args)}`)
    await program.parseAsync(args, { from: 'user' })
    if (process.exitCode) return
  }

  print('\nTry next:')
  const suggestions = [
    ['the datasets and their SQL names', ['lake', 'list', '--lake', lake]],
    ['a query of your own; add --out FILE.csv to save it', ['query', LARGEST, '--lake', lake]],
    ['a second build, which converts only what has changed', build],
    ['every command', ['--help']],
    ['all this in your browser', ['ui', '--lake', lake, '--input', view]],
  ] as const
  for (const [purpose, args] of suggestions) print(`  # ${purpose}\n  ${typed(args)}`)
}
