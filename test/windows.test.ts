// The packed package on Windows' Node, under Wine, with no Visual C++ runtime. scripts/windows.mjs sets it up.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, closeSync, cpSync, existsSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { beforeAll, expect, onTestFinished } from 'vitest'
import { programsIn, wineEnv, wineUser } from '../scripts/windows.mjs'
import { rowsOf } from './support/health.js'
import { samples, testWith } from './support/outside.js'
import { ftpServer } from './support/servers.js'
import { dbc } from './support/sources.js'
import { filesUnder, lagoa, put, tempDir } from './support/workspace.js'

const home = process.env.LAGOA_WINDOWS ?? ''
const onWindows = (path) => `Z:${path.replaceAll('/', '\\')}`

// Left to itself, Wine's server ends after each command, and drops the next one if that starts just then.
beforeAll(() => {
  if (!existsSync(home)) return
  const server = (flag) =>
    execFileSync('wineserver', [flag], { ...wineUser, env: wineEnv(home), cwd: home, stdio: 'ignore' })
  server('--wait')
  server('--persistent=300')
  return () => void server('--kill')
})

/** A folder with accents and spaces, in which Windows' Node runs. */
function desk(files = {}) {
  const root = tempDir()
  const cwd = join(root, 'Área de Trabalho')
  let runs = 0
  const handOver = () => wineUser.uid && execFileSync('chown', ['-R', `${wineUser.uid}`, root])
  function begin(...args) {
    // Wine's Node cannot write to a pipe of Linux.
    const [path, env] = [join(root, `${++runs}.out`), { ...wineEnv(home), LAGOA_LANG: 'en' }]
    const fd = openSync(path, 'w')
    handOver()
    const child = spawn('wine', [join(programsIn(home), 'node.exe'), ...args], {
      ...wineUser,
      cwd,
      env,
      stdio: ['ignore', fd, fd],
    })
    closeSync(fd)
    onTestFinished(() => void child.kill('SIGKILL'))
    return once(child, 'exit').then(([status]) => ({ status, said: readFileSync(path, 'utf8') }))
  }
  for (const [path, content] of Object.entries({ 'leia-me.txt': '', ...files })) put(cwd, path, content)
  return {
    ...{ cwd, begin },
    /** Expects this exit code, and returns all that the command printed. */
    async run(args, expected = 0) {
      const { status, said } = await begin(
        onWindows(join(programsIn(home), 'node_modules/lagoa/dist/cli/main.js')),
        ...args,
      )
      expect(status, said).toBe(expected)
      return said
    },
    /** As Linux reads what Windows wrote. */
    rows: async (sql) => (await rowsOf(sql, { lakeDir: join(cwd, 'lake') })).map((row) => row.join('|')),
  }
}

testWith('wine')('the demo runs, and the doctor tells what is missing', async () => {
  const { run } = desk()
  const said = await run(['demo', '--dir', 'R$ demonstração'])
  expect(said).toMatch(/read=23569 written=23568.*APROVADO/s)
  // PowerShell would expand a dollar sign between double quotes.
  expect(said).toContain(String.raw`--lake 'R$ demonstração\lake'`)
  expect(await run(['doctor'])).toMatch(/win32.*! zstd +runs as WebAssembly.*! polars.*ignores case.*✓ parquet/s)
})

testWith('wine', 'samples')(
  'the samples give the rows that they give on Linux',
  async () => {
    const { cwd, run } = desk()
    cpSync(join(samples, 'raw'), join(cwd, 'raw'), { recursive: true })
    const rowsIn = (text) => /rows: .*/.exec(text)[0]
    const built = await run(['lake', 'build', '--input', 'raw', '--lake', 'lake'])
    expect(rowsIn(built)).toBe(rowsIn(lagoa(['lake', 'build', '--input', 'raw', '--lake', 'linux'], { cwd }).stdout))
    // The samples have only one part of each of CNPJ's split tables.
    const audit = [
      'lake',
      'audit',
      '--input',
      'raw',
      '--lake',
      'lake',
      '--all-pages',
      '--exceptions',
      put(cwd, 'parts.txt', 'rfb-cnpj/e*_[123456789]_2025-12.zip'),
    ]
    expect(lagoa(audit, { cwd }).stdout).toContain('APROVADO')
  },
  300_000,
)

testWith('wine')('wildcards and backslashes find files, and two spellings never share a folder', async () => {
  const { cwd, run, rows } = desk({
    'Dados (2024)/a.csv': 'cidade;n\nSantos;1\nItu;2\n',
    'Dados (2024)/B.CSV': 'cidade;n\nLeme;4\n',
    'Dados (2024)/~$a.csv': 'x',
    'p.yaml': String.raw`{ version: 1, source: { files: 'Dados (2024)\*.csv' }, delta_writer: { table: d, mode: append } }`,
  })
  const ingest = [
    'ingest',
    String.raw`Dados (2024)\*.csv`,
    '--to',
    'bronze/t',
    '--lake',
    'lake',
    '--partition-by',
    'cidade',
  ]
  await run(ingest)
  await run(['run', 'p.yaml', '--lake', 'lake'])
  expect(await rows('SELECT sum(n) FROM bronze_t UNION ALL SELECT sum(n) FROM bronze_d')).toEqual(['7', '7'])
  put(cwd, 'Dados (2024)/a.csv', 'cidade;n\nSANTOS;8\nSANTOS;16\nItu;2\n')
  await run(ingest)
  expect(await rows('SELECT cidade, sum(n) FROM bronze_t GROUP BY ALL ORDER BY ALL')).toEqual([
    'Itu|2',
    'Leme|4',
    'SANTOS|24',
  ])
})

testWith('wine')('a Parquet that another program holds open leaves all the rows old, and then all new', async () => {
  const table = (n) => `ano;n\n2022;${n}\n2023;${n}\n2024;${n}\n`
  const { cwd, begin, run, rows } = desk({ 'v.csv': table(1) })
  const ingest = ['ingest', 'v.csv', '--lake', 'lake', '--partition-by', 'ano', '--replace']
  await run(ingest)
  put(cwd, 'v.csv', table(2))
  // As most programs open a file: others may read it, and not replace it.
  const holder = begin(
    '-e',
    `const open = require(process.argv[1]).load('kernel32.dll').func('intptr_t CreateFileW(str16, uint32, uint32, void *, uint32, uint32, void *)')
    open('lake/bronze/v/ano=2023/v.parquet', 0x80000000, 1, null, 3, 0, null); fs.writeFileSync('held', '')
    setInterval(() => fs.existsSync('done') && process.exit(), 50)`,
    onWindows(join(programsIn(home), 'node_modules/koffi')),
  )
  while (!existsSync(join(cwd, 'held'))) await setTimeout(50)
  expect(await run(ingest, 1)).toMatch(/close/i)
  expect(await rows('SELECT sum(n) FROM bronze_v')).toEqual(['3'])
  put(cwd, 'done', '')
  await holder
  await run(ingest)
  expect(await rows('SELECT sum(n) FROM bronze_v')).toEqual(['6'])
})

testWith('wine')('a project is updated over FTP, and its read-only raw files are copied to a view', async () => {
  const body = dbc('UF_ZI:C6 ANO_CMPT:C4 MES_CMPT:C2 N_AIH:C1', ['120000', '2024', '01', '1'])
  const { url } = await ftpServer({ '/dissemin/publicos/SIHSUS/200801_/Dados/RDAC2401.dbc': body })
  const source = `{ source: datasus, datasets: sih-rd, references: false, base_url: '${url}' }`
  const { cwd, run } = desk({
    'lagoa.yaml': `version: 1\nraw: dados\\brutos\nsources: [${source}]\nviews: lake.duckdb\n`,
  })
  expect(await run(['update'])).toMatch(/✓ views.*✓ audit.*new +datasus\/sih-rd/s)
  for (const path of filesUnder(join(cwd, 'dados'))) chmodSync(join(cwd, 'dados', path), 0o444)
  expect(await run(['lake', 'select', '--out', 'view', '--mode', 'copy'])).toContain('copy=3')
})
