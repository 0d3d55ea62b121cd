// Generated tables in the shapes that the publishers use. A column is its maker and the casts that its values need.
import { RAIS_ESTABELECIMENTOS, RAIS_VINCULOS } from '../../lib/sources/pdet/columns.js'
import { fieldsIn } from '../../lib/sources/pdet/contracts.js'
import { TABLES } from '../../lib/sources/rfb-cnpj/datasets.js'
import { STATES } from '../../lib/sources/states.js'
import { mapped, seeded } from './values.mjs'

export const CNPJ_DIALECT = { encoding: 'latin1', header: false, quoted: true }
export const RAIS_DIALECT = { encoding: 'latin1', header: true, quoted: false }
const BAD_SHARE = 0.0005

export function establishments() {
  const { below, digits, often, pool, words, word, days, codes, skewed, random } = seeded(1)
  const states = skewed([...STATES].map((uf) => uf.toUpperCase()))
  const towns = pool(5570, () => ({ code: digits(4)(), uf: states(), ddd: String(11 + below(88)), cep: digits(4)() }))
  let town
  const cnae = codes(1300, 7)
  const date = days(20_000)
  const ascii = (text) => text.toLowerCase().replace(/[^a-z]/g, '')
  const provider = pool(
    3000,
    (index) => ['gmail.com', 'hotmail.com', 'yahoo.com.br'][index] ?? `${ascii(word())}.com.br`,
  )
  const makers = {
    cnpj_basico: () => {
      town = towns()
      return digits(8)()
    },
    cnpj_ordem: often(0.95, '0001', codes(300, 4)),
    cnpj_dv: digits(2),
    identificador_matriz_filial: often(0.95, '1', () => '2'),
    nome_fantasia: often(0.55, '', words(1, 4)),
    situacao_cadastral: skewed(['08', '02', '04', '03', '01']),
    data_situacao_cadastral: often(0.003, '0', often(BAD_SHARE, '20210231', date)),
    motivo_situacao_cadastral: codes(60, 2),
    nome_cidade_exterior: often(0.998, '', word),
    pais: often(0.98, '', codes(200, 3)),
    data_inicio_atividade: date,
    cnae_fiscal_principal: cnae,
    cnae_fiscal_secundaria: often(0.6, '', () =>
      Array.from({ length: 1 + Math.floor(8 * random() ** 3) }, cnae).join(),
    ),
    tipo_logradouro: often(0.7, 'RUA', skewed(['AVENIDA', 'RODOVIA', 'TRAVESSA', 'ESTRADA', 'PRACA', 'QUADRA'])),
    logradouro: pool(400_000, words(1, 3)),
    numero: often(0.12, 'S/N', () => String(1 + Math.floor(5000 * random() ** 3))),
    complemento: often(
      0.6,
      '',
      pool(60_000, () => `${['SALA', 'CASA', 'LOJA', 'APT'][below(4)]} ${below(900)}`),
    ),
    bairro: often(0.2, 'CENTRO', pool(60_000, words(1, 2))),
    cep: () => town.cep + String(Math.floor(999 * random() ** 4)).padStart(4, '0'),
    uf: () => town.uf,
    municipio: () => town.code,
    ddd1: often(0.2, '', () => town.ddd),
    telefone1: often(0.2, '', digits(8)),
    ddd2: often(0.92, '', () => town.ddd),
    telefone2: often(0.92, '', digits(8)),
    ddd_fax: often(0.9, '', () => town.ddd),
    fax: often(0.9, '', digits(8)),
    correio_eletronico: often(0.45, '', () => `${ascii(word() + word())}@${provider()}`),
    situacao_especial: often(0.9995, '', word),
    data_situacao_especial: often(0.9995, '', date),
  }
  const { fields } = TABLES.find(({ id }) => id === 'estabelecimentos')
  return fields.map(({ name, type, nullTokens }) => ({ name, type, nulls: nullTokens, make: makers[name] }))
}

/** Coded answers: mostly a handful of values, now and then hundreds or thousands. */
function codeColumn({ codes }, index) {
  const size = [2, 5, 3, 12, 2, 9, 27, 4, 600, 2, 7, 90, 3, 5570][index % 14]
  return codes(size, String(size).length + Number(size > 99))
}

const southernTown = (index) => `4${1 + (index % 3)}${String(index).padStart(4, '0')}`

export function jobs() {
  const values = seeded(2)
  const { often, amount, codes, below, random } = values
  const wage = amount(2400, ',')
  let pay
  // A worker's pay repeats from month to month, and is zero outside the months worked.
  const monthly = often(0.25, '0,00', () => (random() < 0.6 ? pay : wage()))
  const fields = fieldsIn(RAIS_VINCULOS).slice(0, 60)
  return fields.map(({ name, type, padTo }, index) => {
    if (name.startsWith('bairros') || name === 'distritos_sp') {
      const make = often(0.8, '{ñ class}', codes(900, 4))
      const first = () => {
        pay = wage()
        return make()
      }
      return { name, type, nulls: ['{ñ class}'], make: index === 0 ? first : make }
    }
    if (type === 'int64') return { name, type, make: often(0.6, '44', () => String(below(70))) }
    if (name.endsWith('_sm') && type !== 'text')
      return { name, type, make: mapped(amount(2, ','), (text) => text.padStart(9, '0')) }
    if (name === 'tempo_emprego') return { name, type, make: () => `${Math.floor(400 * random() ** 3)},${below(10)}` }
    if (type !== 'text')
      return {
        name,
        type,
        make: often(
          BAD_SHARE,
          '12,5,0',
          mapped(monthly, (text) => text.padStart(13, '0')),
        ),
      }
    if (padTo) return { name, type, make: codes(padTo * 300, padTo) }
    if (name.startsWith('municipio')) return { name, type, make: values.pool(5570, southernTown) }
    const make = codeColumn(values, index)
    return index % 4 === 0 ? { name, type, trim: true, make: mapped(make, (text) => ` ${text}`) } : { name, type, make }
  })
}

/** Plain values for any contract's fields. */
export function columnsFor(fields, values) {
  const date = values.days(9000)
  return fields.map(({ name, type, padTo }, index) => {
    const typed = { date, int64: () => String(values.rank(5000)) }[type] ?? values.amount(900, ',')
    return { name, type, make: type !== 'text' ? typed : padTo ? values.codes(500, padTo) : codeColumn(values, index) }
  })
}

/** A census: the fields of RAIS establishments, and then answers, counts and a few amounts. */
export function census(width) {
  const fields = fieldsIn(RAIS_ESTABELECIMENTOS)
  const extra = Array.from({ length: width - fields.length }, (_, index) => {
    if (index % 20 === 0) return { name: `vl_${index}`, type: 'decimal(18,2)' }
    return index % 5 === 0 ? { name: `qtd_${index}`, type: 'int64' } : { name: `q_${index}`, type: 'text' }
  })
  return columnsFor([...fields, ...extra], seeded(3))
}

export function uniqueText() {
  const { words, digits, below } = seeded(4)
  const serial = digits(9)
  const hex = () =>
    Array.from({ length: 4 }, () =>
      below(2 ** 32)
        .toString(16)
        .padStart(8, '0'),
    ).join('')
  const sentence = (least, most) => mapped(words(least, most), (text) => `${text} ${serial()}`)
  const makers = {
    co_ncm: digits(14),
    chave: hex,
    nome: sentence(2, 4),
    endereco: sentence(3, 6),
    descricao: sentence(6, 16),
  }
  return Object.entries(makers).map(([name, make]) => ({ name, type: 'text', make }))
}

/** The file's bytes, in pieces. */
export function* csvChunks(columns, rows, { encoding, header, quoted }) {
  if (header) yield Buffer.from(`${columns.map(({ name }) => name).join(';')}\n`, encoding)
  const perChunk = Math.ceil(200_000 / columns.length)
  const cells = () => columns.map(({ make }) => make())
  const line = quoted ? () => `"${cells().join('";"')}"\n` : () => `${cells().join(';')}\n`
  for (let done = 0; done < rows; done += perChunk) {
    yield Buffer.from(Array.from({ length: Math.min(perChunk, rows - done) }, line).join(''), encoding)
  }
}

/** Hospital admissions: 113 fixed-width fields, most of them nearly constant. */
export function admissions(seed) {
  const values = seeded(seed)
  const { often, amount, codes, days, digits, rank } = values
  const field = (name, type, width, make, decimals) => ({ name, type, width, decimals, make })
  const fields = [
    field(
      'N_AIH',
      'C',
      13,
      mapped(digits(7), (text) => `352410${text}`),
    ),
    field('CEP', 'C', 8, codes(80_000, 8)),
    field('MUNIC_RES', 'C', 6, codes(800, 6)),
    field('CNES', 'C', 7, codes(900, 7)),
    field('NASC', 'C', 8, days(32_000)),
    field('PROC_REA', 'C', 10, codes(1500, 10)),
    field(
      'DIAG_PRINC',
      'C',
      4,
      mapped(codes(900, 3), (text) => `J${text}`),
    ),
    field('DT_INTER', 'C', 8, often(BAD_SHARE, '20251332', days(120))),
    field('DT_SAIDA', 'C', 8, days(90)),
  ]
  for (let index = fields.length; index < 113; index++) {
    if (index % 20 === 0) fields.push(field(`VAL_${index}`, 'N', 13, amount(700, '.'), 2))
    else if (index % 10 === 0) fields.push(field(`VAL_${index}`, 'N', 10, often(0.92, '0.00', amount(300, '.')), 2))
    else if (index % 6 === 0)
      fields.push(
        field(
          `QT_${index}`,
          'N',
          3,
          often(0.7, '0', () => String(rank(300))),
        ),
      )
    else if (index % 3 === 0) fields.push(field(`COD_${index}`, 'C', 4, codeColumn(values, index % 13)))
    else if (index % 3 === 1) fields.push(field(`OPC_${index}`, 'C', 6, often(0.98, '', codes(200, 4))))
    else fields.push(field(`FIX_${index}`, 'C', 4, () => '0000'))
  }
  return fields
}
