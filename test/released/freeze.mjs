// node scripts/postgres.mjs node test/released/freeze.mjs <a release's dist> <version>
// Has a release store one of everything, from generated data, and packs it. An archive is never made again.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { writeAdmissions } from '../../scripts/generated-admissions.mjs'
import { FILES, LATER_FILES, ORDERS } from './data.mjs'

const [dist, version] = process.argv.slice(2)
const archive = fileURLToPath(new URL(`${version}.tar.gz`, import.meta.url))
if (existsSync(archive)) throw new Error(`${archive} is frozen.`)
const cwd = mkdtempSync(join(tmpdir(), 'lagoa-freeze-'))
const run = (...args) =>
  execFileSync(process.execPath, [resolve(dist, 'cli/main.js'), ...args], { cwd, stdio: 'inherit' })
const lagoa = (line) => run(...line.split(' '))
function write(files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true })
    writeFileSync(join(cwd, path), content)
  }
}

write(FILES)
writeAdmissions(join(cwd, 'raw'), { states: ['ac', 'sp'], periods: ['202401'], rowsOf: () => 5, badIn: '202401' })
lagoa('lake select --raw raw --out view --mode copy --pin pin.jsonl')
lagoa('lake build --input view --lake lake')
lagoa('ingest files/lojas.csv --partition-by uf --lake lake')
lagoa('ingest files/2023/metas.csv files/2024/metas.csv --lake lake')
lagoa('run vendas.yaml --lake lake')
lagoa('run estoque.yaml --lake lake')
write(LATER_FILES)
lagoa('run estoque.yaml --lake lake')
// The eleventh version has a checkpoint.
for (let rows = 1; rows <= 11; rows++) {
  execFileSync('psql', [process.env.LAGOA_POSTGRES, '-qc', ORDERS(rows)])
  lagoa(`delta sync --from ${process.env.LAGOA_POSTGRES} --table pedidos --key id --to lake/_delta/silver/pedidos`)
}
execFileSync('tar', ['--owner=0', '--group=0', '--numeric-owner', '-czf', archive, '-C', cwd, '.'])
rmSync(cwd, { recursive: true })
