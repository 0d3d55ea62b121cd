import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect } from 'vitest'
import { startUi } from '../../scripts/browser.mjs'
import { testWith } from '../support/outside.js'
import { database } from '../support/postgres.js'
import { start } from '../support/syncs.js'
import { filesUnder, put, tempDir } from '../support/workspace.js'

const ODD = `São d'Água "1" [a-z]*? {x,y} $HOME 100%25 #; ano=1`

testWith('7zz')(
  'every command works in folders with spaces, accents, quotes and glob characters',
  async () => {
    const root = tempDir()
    const at = (path) => join(root, ODD, path)
    // A path that was taken for a pattern would match this one.
    const decoy = put(root, `São d'Água "1" ab x $HOME 100%25 #; ano=1/lake/bronze/v/x.parquet`, 'decoy')
    const db = await database('CREATE TABLE t AS SELECT n AS id, n % 2 AS p FROM generate_series(1, 3) n')
    async function run(...args) {
      const { status, stdout, stderr } = await start(args, { QUANTILICA_LAKE_SCRATCH: at('scratch') }).done
      expect(status, `${args.join(' ')}\n${stdout}${stderr}`).toBe(0)
      return stdout
    }
    const lake = ['--lake', at('lake')]
    const count = (from, ...flags) =>
      run('query', `SELECT count(*) AS n FROM ${from}`, ...lake, '--format', 'csv', ...flags)

    await run('demo', '--dir', at(''))
    await run('lake', 'select', '--raw', at('raw'), '--out', at('view'), '--pin', at(`${ODD}.csv`), '--mode', 'symlink')
    await run('lake', 'select', '--raw', at('raw'), '--out', at('view'), '--from-pin', at(`${ODD}.csv`))
    await run('datasus', 'convert', '-i', at('view/datasus'), ...lake, '--force')
    expect(await run('datasus', 'status', '-i', at('raw/datasus'), ...lake)).toContain('sih-rd')
    expect(await run('lake', 'diff', at('raw/datasus/sih-rd/202401/sih-rd_202401-ac@20240610.dbc'))).toContain(
      'added=25',
    )

    const csv = put(at(''), `v ${ODD}.csv`, 'uf;n\nSP;1\nRJ;2\n')
    execFileSync('7zz', ['a', '-spd', at('plain.7z'), csv])
    execFileSync('mv', [at('plain.7z'), at(`${ODD}.7z`)])
    await run('schema', 'infer', csv)
    await run('ingest', csv, at(`${ODD}.7z`), '--to', 'bronze/v', '--partition-by', 'uf', ...lake)
    for (const format of ['parquet', 'xlsx', 'json']) {
      await run('query', 'FROM bronze_v', ...lake, '--out', at(`${ODD}.${format}`))
      await run('ingest', at(`${ODD}.${format}`), '--to', `bronze/${format}`, ...lake)
      expect(await count(`bronze_${format}`)).toBe('n\n4\n')
    }
    await run(
      'run',
      put(
        at(''),
        `${ODD}.yaml`,
        "version: 1\nsource: { files: 'v *.csv' }\ndelta_writer: { table: d, mode: append }\n",
      ),
      ...lake,
    )
    await run(
      'run',
      put(
        at(''),
        'q.yaml',
        'version: 1\nsource: { sql: "FROM bronze_d, bronze_json" }\nlakehouse_writer: { dataset: q }\n',
      ),
      ...lake,
    )
    expect(await count('bronze_q')).toBe('n\n8\n')

    const source = ['--from', db.url, '--table', 't', '--key', 'id', '--to', at('delta')]
    await run('delta', 'sync', ...source, '--partition-by', 'p')
    await db.sql('UPDATE t SET p = 0; INSERT INTO t VALUES (4, 0)')
    for (const command of ['sync', 'verify']) await run('delta', command, ...source)
    for (const command of ['history', 'optimize', 'vacuum']) await run('delta', command, at('delta'))
    expect(await count('t', '--delta', `t=${at('delta')}@0`)).toBe('n\n3\n')
    await run('mart', 'publish', '--query', 'FROM bronze_v', '--to', db.url, '--table', 'm', ...lake)
    put(at('sgs'), '1/series_1.json', '[{"data": "01/01/2024", "valor": "1"}]')
    await run('bcb-sgs', 'load', '-i', at('sgs'), '--to', db.url)

    for (const command of ['list', 'views', 'rejects']) await run('lake', command, ...lake)
    await run('lake', 'check', at('lake/bronze/v'))
    expect(await run('lake', 'audit', '--input', at('view'), ...lake)).toContain('APROVADO')
    const ui = await startUi([...lake, '--dir', at('')])
    const reply = await fetch(`${ui.url}jobs/query`, {
      method: 'POST',
      body: '{"sql": "SELECT count(*) FROM bronze_v, bronze_d"}',
    })
    expect(await reply.json().finally(ui.stop)).toMatchObject({ result: { rows: [[8]] } })
    await run('lake', 'drop', 'bronze/v', ...lake)
    expect(
      filesUnder(root)
        .filter((path) => !path.startsWith(ODD))
        .map((path) => join(root, path)),
    ).toEqual([decoy])
  },
  300_000,
)
