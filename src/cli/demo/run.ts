import { existsSync } from 'node:fs'
import { relative } from 'node:path'
import type { Command } from 'commander'
import { claimDemoFolder, writeDemoArchive } from '../../jobs/demo/index.js'
import { isWithin } from '../../platform/files/index.js'
import { launcher, shellDir } from '../invocation.js'
import { say } from '../language.js'
import { print, shellWord } from '../output.js'

const BY_STATE = `SELECT uf, mes, count(*) AS ${say('demo.admissions')}, sum(val_tot) AS reais FROM datasus_sih_rd GROUP BY ALL ORDER BY ALL`
const LARGEST = 'SELECT razao_social, capital_social FROM br.empresas ORDER BY capital_social DESC LIMIT 5'

const asTyped = (path: string): string =>
  isWithin(shellDir, path) ? relative(shellDir, path).replace(/^(?=[-~]|$)/, './') : path

/** Walks the whole road through the real commands, each shown as the user could type it. */
export async function runDemo(program: Command, dir: string): Promise<void> {
  const folders = claimDemoFolder(dir, say('demo.marker'))
  const { raw, view, lake } = folders
  const paths = Object.values(folders)
  const typed = (args: readonly string[]): string =>
    [...launcher(asTyped), ...args.map((arg) => (paths.includes(arg) ? asTyped(arg) : arg))].map(shellWord).join(' ')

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
