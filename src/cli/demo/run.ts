import { existsSync } from 'node:fs'
import { basename, delimiter, dirname, join, relative, resolve } from 'node:path'
import type { Command } from 'commander'
import { isWithin } from '../../platform/files/index.js'
import { commandName } from '../invocation.js'
import { say } from '../language.js'
import { print, shellWord } from '../output.js'
import { writeDemoArchive } from './archive.js'
import { claimDemoFolder } from './folder.js'

const BY_STATE = `SELECT uf, mes, count(*) AS ${say('demo.admissions')}, sum(val_tot) AS reais FROM datasus_sih_rd GROUP BY ALL ORDER BY ALL`
const LARGEST = 'SELECT razao_social, capital_social FROM br.empresas ORDER BY capital_social DESC LIMIT 5'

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
  print(say('demo.generated', { files, dir: asTyped(raw) }))

  const build = ['lake', 'build', '--input', view, '--lake', lake]
  const steps = [
    ['demo.select', ['lake', 'select', '--raw', raw, '--out', view]],
    ['demo.build', existsSync(lake) ? [...build, '--force'] : build],
    ['demo.audit', ['lake', 'audit', '--lake', lake, '--input', view]],
    ['demo.query', ['query', BY_STATE, '--lake', lake]],
    ['demo.rejects', ['lake', 'rejects', '--lake', lake]],
    ['demo.table', ['tab', 'br.obitos', '--rows', 'cid_capitulo_descricao', '--columns', 'sexo', '--lake', lake]],
    ['demo.rate', ['indicator', 'mortalidade-padronizada', '--by', 'uf', '--where', 'uf=AC,BA,SP', '--lake', lake]],
  ] as const
  for (const [index, [purpose, args]] of steps.entries()) {
    print(`\n${index + 1}. ${say(purpose)}\n$ ${typed(args)}`)
    await program.parseAsync(args, { from: 'user' })
    if (process.exitCode) return
  }

  print(`\n${say('demo.try-next')}`)
  const suggestions = [
    ['demo.try-list', ['lake', 'list', '--lake', lake]],
    ['demo.try-query', ['query', LARGEST, '--lake', lake]],
    ['demo.try-build', build],
    ['demo.try-help', ['--help']],
    ['demo.try-page', ['ui', '--lake', lake, '--input', view]],
  ] as const
  for (const [purpose, args] of suggestions) print(`  # ${say(purpose)}\n  ${typed(args)}`)
}
