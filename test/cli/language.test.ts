import { join } from 'node:path'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import { CATALOGUE } from '../../lib/platform/messages/catalogue.js'
import { englishIn } from '../support/english.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const PORTUGUESE = { LAGOA_LANG: 'pt', npm_lifecycle_event: '' }

// The language is chosen once, as these modules load.
vi.stubEnv('LAGOA_LANG', 'pt')
const { createProgram } = await import('../../lib/cli/program.js')
const { COMMAND } = await import('../../lib/cli/language.js')
vi.unstubAllEnvs()

describe('the tree of commands, in Portuguese', () => {
  const commands = new Map()
  const treeOf = (command) => [command, ...command.commands.flatMap(treeOf)]
  const pathOf = (command) => (command ? [...pathOf(command.parent), command.name()] : [])

  beforeAll(async () => {
    const root = await createProgram([], () => {})
    commands.set('lagoa', root)
    // A group has its commands only when it is named.
    for (const [at, group] of root.commands.entries()) {
      const program = await createProgram([group.name(), 'sync'], () => {})
      for (const command of treeOf(program.commands[at])) commands.set(pathOf(command).join(' '), command)
    }
  })

  test('every help holds no English', () => {
    expect([...commands.keys()]).toEqual(
      expect.arrayContaining(
        ['lake undo', 'delta vacuum', 'mart publish', 'sidra load'].map((name) => `lagoa ${name}`),
      ),
    )
    // Names of commands are typed, and so are not translated.
    const texts = [...commands.values()].map((command) =>
      command
        .helpInformation()
        .replace(pathOf(command).join(' '), '')
        .replace(/(?<=^Comandos:[\s\S]*^ {2})[\w-]+/gm, ''),
    )
    expect([...new Set(texts.flatMap(englishIn))]).toEqual([])
    expect(commands.get('lagoa lake select').helpInformation()).toMatch(/^Uso: .*\[opções\].*--raw <pasta>.*padrão:/s)
  })

  test.each([
    ['lake biuld', "comando desconhecido: 'biuld'\n(Você quis dizer build?)"],
    ['lake list --jsno', "opção desconhecida: '--jsno'\n(Você quis dizer --json?)"],
    ['comex sync --year', '(Você quis dizer --years?)'],
    ['ingest', "falta o argumento obrigatório 'arquivo'"],
    ['lake list --lake', "falta o valor da opção '--lake <pasta>'"],
    ['lake select', "falta a opção obrigatória '--out <pasta>'"],
    ['query x --json --format csv', "a opção '--format <nome>' não pode ser usada com a opção '--json'"],
    ['lake select --mode x', "o valor 'x' não serve para a opção '--mode <modo>'. Os valores aceitos são hardlink,"],
    ["ui --port d'água", "o valor 'd'água' não serve para a opção '--port <n>'. Informe um número até 65535."],
    ['lake diff ', "o valor '' não serve para o argumento 'arquivo'. O caminho não pode ser vazio."],
    ['lake list a b', "argumentos demais para 'list': o máximo é 1, e você informou 2."],
    ['ui --port postgres://ana:segredo@banco/x', "'postgres://ana:***@banco/x'"],
  ])('the complaint about `%s`', async (line, words) => {
    const args = line.split(' ')
    const program = await createProgram(args, () => {})
    let said = ''
    for (const command of treeOf(program)) command.configureOutput({ writeErr: (text) => (said += text) })
    await expect(program.parseAsync(args, { from: 'user' })).rejects.toMatchObject({ exitCode: 1 })
    expect(said).toMatch(/^erro: /)
    expect(said).toContain(words)
    expect(englishIn(said)).toEqual([])
  })

  test('every option that a message names is a flag of some command', () => {
    const flags = new Set([...commands.values()].flatMap(({ options }) => options.map(({ long }) => long)))
    const named = new Set(JSON.stringify(CATALOGUE).match(/(?<=\{option_)\w+/g))
    expect(named).toContain('headerRow')
    expect([...named].filter((name) => !flags.has(COMMAND.option(name)))).toEqual([])
  })
})

test('LAGOA_LANG wins over the locale, which decides without it', () => {
  const help = (env) => lagoa(['--help'], { env: { LC_ALL: '', LC_MESSAGES: '', ...env } }).stdout
  expect(help({ LAGOA_LANG: '', LANG: 'pt_BR.UTF-8' })).toMatch(/^Uso: /)
  const english = help({ LAGOA_LANG: 'en', LANG: 'pt_BR.UTF-8' })
  expect(english).toMatch(/^Usage: /)
  expect(englishIn(english).length).toBeGreaterThan(20)
})

test("the demo holds no English, and has Brazil's numbers and the words that scripts match", () => {
  const { status, stdout, stderr } = lagoa(['demo'], { cwd: tempDir(), env: PORTUGUESE })
  expect(status, stdout + stderr).toBe(0)
  expect(englishIn(stdout + stderr)).toEqual([])
  expect(stdout).toContain('datasus: converted=10 skipped=0 errors=0 | tasks ok=3 failed=0 already_done=0')
  expect(stdout).toMatch(/read=23569 written=23568.*result: ok.*APROVADO.* 23\.568 linhas.* 616950\.90/s)
})

test("JSON has each message's id and params, and the user's rows as they are", () => {
  const dir = tempDir()
  const file = put(dir, 'v.csv', 'id;message;quando\nrun.interrupted;the row;03/04/2024\n')
  const args = ['ingest', file, '--lake', join(dir, 'lake'), '--dry-run', '--json']
  const [dataset] = JSON.parse(lagoa(args, { env: PORTUGUESE }).stdout).datasets
  const [warning] = [...dataset.warnings, ...dataset.outcomes[0].warnings]
  expect(warning).toMatchObject({ kind: 'ambiguous-date', id: expect.any(String), params: expect.any(Object) })
  expect(warning.message).toContain('--date-order')
  expect(englishIn(warning.message)).toEqual([])
  expect(dataset.preview).toMatchObject([{ id: 'run.interrupted', message: 'the row' }])
})

test('`run` names an option by its key in the pipeline, and `ingest` by its flag', () => {
  const cwd = tempDir()
  put(cwd, 'v.csv', 'quando;n\n03/04/2024;1\n')
  put(cwd, 'p.yaml', 'version: 1\nsource: { files: v.csv }\nlakehouse_writer: { dataset: v }\n')
  const printed = (...args) => lagoa([...args, '--lake', 'lake', '--dry-run'], { cwd }).stdout
  expect(printed('run', 'p.yaml')).toContain('date_order')
  expect(printed('ingest', 'v.csv')).toContain('--date-order')
})
