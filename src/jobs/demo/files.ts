// Small files in the publishers' formats. Every value is generated; none describes a person or a company.

import { buffer } from 'node:stream/consumers'
import { ZipFile } from 'yazl'
import { dbcBytes, dbfBytes, type GeneratedField } from '../../tables/index.js'
import { type GeneratedFile, placeFiles } from './places.js'

const ADMISSION_FIELDS: readonly GeneratedField[] = [
  { name: 'N_AIH', type: 'C', width: 13 },
  { name: 'MUNIC_RES', type: 'C', width: 6 },
  { name: 'DIAG_PRINC', type: 'C', width: 4 },
  { name: 'DT_INTER', type: 'C', width: 8 },
  { name: 'DIAS_PERM', type: 'N', width: 5 },
  { name: 'VAL_TOT', type: 'N', width: 14, decimals: 2 },
]
const STATES = [
  { uf: 'ac', capital: '120040', digit: 1, name: 'Rio Branco', rows: 400 },
  { uf: 'ba', capital: '292740', digit: 8, name: 'Salvador', rows: 2500 },
  { uf: 'sp', capital: '355030', digit: 8, name: 'São Paulo', rows: 6000 },
] as const
const DIAGNOSES = ['O800', 'J189', 'I500', 'N390', 'A09', 'K359']
const CAUSES = ['I219', 'I64', 'I10', 'C349', 'C189', 'J189', 'E149', 'V299']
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

function zipped(name: string, bytes: Buffer): Promise<Buffer> {
  const zip = new ZipFile()
  zip.addBuffer(bytes, name, { mtime: new Date(2024, 4, 12) })
  zip.end()
  return buffer(zip.outputStream)
}

async function companiesFile(part: number): Promise<GeneratedFile> {
  const path = `rfb-cnpj/2024-05/empresas/Empresas${part}@20240512.zip`
  return {
    path,
    datasetId: 'empresas',
    bytes: await zipped(`Y${part}.EMPRECSV`, Buffer.from(companies(part), 'latin1')),
  }
}

const textFields = (widths: Readonly<Record<string, number>>): GeneratedField[] =>
  Object.entries(widths).map(([name, width]) => ({ name, type: 'C', width }))

function deathsFile({ uf, capital, rows: count }: (typeof STATES)[number]): GeneratedFile {
  const rows = Array.from({ length: count / 4 }, (_, row) => {
    const pick = (salt: number, range: number): number => scatter(scatter(row + Number(capital), 1 << 20) + salt, range)
    const date = `${digits(1 + pick(1, 28), 2)}${digits(1 + pick(2, 12), 2)}2022`
    // SIM writes 87 years as 487.
    const age = 401 + Math.floor(Math.cbrt(pick(3, 95 ** 3)))
    return ['2', date, String(age), String(1 + pick(4, 2)), capital, CAUSES[pick(5, CAUSES.length)] ?? '']
  })
  const fields = textFields({ TIPOBITO: 1, DTOBITO: 8, IDADE: 3, SEXO: 1, CODMUNRES: 6, CAUSABAS: 4 })
  const path = `datasus/sim-do-cid10/2022/sim-do-cid10_2022-${uf}@20240405.dbc`
  return { path, datasetId: 'sim-do-cid10', bytes: dbcBytes(dbfBytes(fields, rows)) }
}

async function populationFile(): Promise<GeneratedFile> {
  const rows = STATES.flatMap(({ capital, rows: size }) =>
    Array.from({ length: 2 * 81 }, (_, at) => [
      ...[capital, '2022', String(1 + (at % 2)), digits(at >> 1, 3)],
      String(Math.round((size * (200 - at)) / 560)),
    ]),
  )
  const table = dbfBytes(
    [...textFields({ COD_MUN: 7, ANO: 4, SEXO: 1, IDADE: 3 }), { name: 'POP', type: 'N', width: 8 }],
    rows,
  )
  const datasetId = 'base-populacional-ibge-pops'
  return {
    path: `datasus/${datasetId}/2022/${datasetId}_2022-br@20240405.zip`,
    datasetId,
    bytes: await zipped('POP22.dbf', table),
  }
}

export async function generatedFiles(): Promise<GeneratedFile[]> {
  const parts = await Promise.all(Array.from({ length: 10 }, (_, part) => companiesFile(part)))
  return [...hospitalFiles(), ...STATES.map(deathsFile), await populationFile(), ...placeFiles(STATES), ...parts]
}
