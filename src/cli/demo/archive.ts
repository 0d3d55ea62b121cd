// A small raw archive in the publishers' formats. Every value is generated; none describes a person or a company.

import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { ZipFile } from 'yazl'
import { MANIFEST_SUFFIX, readManifest, sha256File } from '../../archive/index.js'
import { checkReplaceable, isStaged, writeFileAtomic } from '../../platform/files/index.js'
import { dbcBytes, dbfBytes, type GeneratedField } from '../../tables/index.js'

interface GeneratedFile {
  /** From the archive's root. */
  readonly path: string
  readonly datasetId: string
  readonly bytes: Buffer
}

const PRODUCER = 'lagoa demo'
const ADMISSION_FIELDS: readonly GeneratedField[] = [
  { name: 'N_AIH', type: 'C', width: 13 },
  { name: 'MUNIC_RES', type: 'C', width: 6 },
  { name: 'DIAG_PRINC', type: 'C', width: 4 },
  { name: 'DT_INTER', type: 'C', width: 8 },
  { name: 'DIAS_PERM', type: 'N', width: 5 },
  { name: 'VAL_TOT', type: 'N', width: 14, decimals: 2 },
]
const STATES = [
  { uf: 'ac', capital: '120040', rows: 400 },
  { uf: 'ba', capital: '292740', rows: 2500 },
  { uf: 'sp', capital: '355030', rows: 6000 },
] as const
const DIAGNOSES = ['O800', 'J189', 'I500', 'N390', 'A09', 'K359']
const TRADES = ['PADARIA', 'CONFECÇÃO', 'COMÉRCIO DE GRÃOS', "CAIXAS D'ÁGUA", 'CONSTRUÇÃO; REFORMAS']
const COMPANIES_PER_PART = 300

const digits = (value: number, width: number): string => String(value).padStart(width, '0')
/** Spreads consecutive numbers over a range, the same way in every run. */
const scatter = (index: number, range: number): number => (Math.imul(index + 1, 0x9e3779b1) >>> 8) % range

function admissions(capital: string, month: string, count: number): string[][] {
  return Array.from({ length: count }, (_, row) => {
    const seed = row + Number(capital) * Number(month)
    const days = 1 + scatter(seed, 13)
    const cents = digits(days * 18_000 + scatter(seed, 40_001), 3)
    const diagnosis = DIAGNOSES[scatter(seed, DIAGNOSES.length)] ?? ''
    const date = `2024${month}${digits(1 + scatter(seed, 28), 2)}`
    return [digits(row + 1, 13), capital, diagnosis, date, String(days), `${cents.slice(0, -2)}.${cents.slice(-2)}`]
  })
}

function admissionsFile(uf: string, month: string, stamp: string, rows: readonly string[][]): GeneratedFile {
  const path = `datasus/sih-rd/2024${month}/sih-rd_2024${month}-${uf}@${stamp}.dbc`
  return { path, datasetId: 'sih-rd', bytes: dbcBytes(dbfBytes(ADMISSION_FIELDS, rows)) }
}

function* hospitalFiles(): Generator<GeneratedFile> {
  for (const { uf, capital, rows: count } of STATES) {
    for (const month of ['01', '02']) {
      const rows = admissions(capital, month, count)
      if (uf === 'ba' && month === '02') {
        rows[16]?.splice(3, 1, '20240231')
        rows[41]?.splice(5, 1, '********')
      }
      yield admissionsFile(uf, month, '20240405', rows)
    }
  }
  // Acre's January again, published later with admissions that the first edition lacked.
  const [acre] = STATES
  yield admissionsFile(acre.uf, '01', '20240610', admissions(acre.capital, '01', acre.rows + 25))
}

function companies(part: number): string {
  const rows = Array.from({ length: COMPANIES_PER_PART }, (_, row) => {
    const id = part * COMPANIES_PER_PART + row + 1
    const name = `EXEMPLO GERADO ${id} ${TRADES[scatter(id, TRADES.length)]} LTDA`
    return [
      digits(id, 8),
      name,
      '2062',
      '49',
      `${(1 + scatter(id, 500)) * 100},00`,
      digits(1 + 2 * scatter(id, 3), 2),
      '',
    ]
  })
  if (part === 3) {
    rows[6]?.splice(4, 1, 'A DEFINIR')
    rows[119]?.splice(3)
  }
  return rows.map((fields) => `${fields.map((field) => `"${field}"`).join(';')}\n`).join('')
}

async function companiesFile(part: number): Promise<GeneratedFile> {
  const zip = new ZipFile()
  zip.addBuffer(Buffer.from(companies(part), 'latin1'), `Y${part}.EMPRECSV`, { mtime: new Date(2024, 4, 12) })
  zip.end()
  const path = `rfb-cnpj/2024-05/empresas/Empresas${part}@20240512.zip`
  return { path, datasetId: 'empresas', bytes: await buffer(zip.outputStream) }
}

function manifestOf({ path, datasetId, bytes }: GeneratedFile): object {
  return {
    dataset_id: datasetId,
    fetched_at: new Date().toISOString(),
    manifest_version: 2,
    producer: PRODUCER,
    sha256: createHash('sha256').update(bytes).digest('hex'),
    size_bytes: bytes.length,
    source_id: path.split('/')[0],
    // Revisions of a file come from one address.
    url: `generated:${path.replace(/@\d+/, '')}`,
  }
}

async function isGenerated(path: string): Promise<boolean> {
  const manifest = readManifest(path)
  return manifest?.producer === PRODUCER && (!existsSync(path) || manifest.sha256 === (await sha256File(path)))
}

/** Writes the raw files that are missing, with their manifests, and returns how many the archive has. */
export async function writeDemoArchive(rawDir: string): Promise<number> {
  const parts = await Promise.all(Array.from({ length: 10 }, (_, part) => companiesFile(part)))
  const files = [...hospitalFiles(), ...parts]
  for (const file of files) {
    const path = join(rawDir, file.path)
    const isOwn = await isGenerated(path)
    checkReplaceable(path, () => isOwn)
    if (existsSync(path)) continue
    const manifest = `${JSON.stringify(manifestOf(file), null, 2)}\n`
    await writeFileAtomic(path + MANIFEST_SUFFIX, manifest, dirname(path), () => isOwn)
    await writeFileAtomic(path, file.bytes, dirname(path), isStaged)
  }
  return files.length
}
