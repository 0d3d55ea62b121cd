import type { Layout } from '../../lake/index.js'
import { distUrl, type Entry } from '../../platform/index.js'
import type { ColumnPattern } from '../../tables/index.js'
import { type Dataset, defineSource, type Files, type Layer } from '../declared/form.js'
import { fieldsOf, layoutOf } from '../declared/layers.js'
import { slugOf } from '../slug.js'
import { placeSheets, type Router } from '../table-router.js'
import { BY_UNIT } from './units.js'

const ROOT = 'https://balanca.mdic.gov.br/balanca/bd'

const MEASURES: ColumnPattern = {
  type: 'int64',
  match: ['qt_estat', 'kg_liquido', 'vl_fob', 'vl_frete', 'vl_seguro', 'numero_linhas'],
}

const csvOf = (columns: string): Layer => ({
  contract: {
    // The server answers for a missing file with a page of PHP, which lacks the first column.
    fields: fieldsOf(columns, (name, at) => ({
      type: MEASURES.match.includes(name) ? 'int64' : 'text',
      required: at === 0,
    })),
    patterns: [MEASURES],
  },
  // The tables have quotes that never close, and also descriptions of several lines.
  read: { quoting: 'standard', fallbackEncoding: 'windows-1252', dropEmptyRows: true },
})

/** A workbook may hold a code as a number, without its zeros. */
const CODE_WIDTHS = {
  2: 'co_mes co_unid co_via co_sh2 co_isic_divisao',
  3: 'co_pais co_pais_ison3 co_isic_grupo',
  4: 'co_sh4 co_isic_classe',
  6: 'co_sh6',
  7: 'co_urf',
  8: 'co_ncm',
  10: 'co_nbm',
}

const PADDED = Object.entries(CODE_WIDTHS).map(
  ([width, names]): ColumnPattern => ({ type: 'text', padTo: Number(width), match: names.split(' ') }),
)
const WORKBOOK: Layer = {
  contract: { patterns: [{ ...MEASURES, type: 'double' }, ...PADDED] },
  read: { formats: ['xlsx', 'xls'] },
}

// Exports and imports by municipality, or by NBM, have the same columns, so nothing tells those pairs apart.
const EXPORTS = layoutOf('exports by NCM', 'exportações por NCM', 'co_ano co_ncm co_urf vl_fob')
const IMPORTS = layoutOf('imports by NCM', 'importações por NCM', 'co_ano co_ncm co_urf vl_fob vl_frete')
const BY_MUNICIPALITY = layoutOf('trade by municipality', 'comércio por município', 'co_ano sh4 co_mun vl_fob')
const BY_NBM = layoutOf('trade by NBM', 'comércio por NBM', 'co_ano co_nbm sg_uf vl_fob')
const layouts = [EXPORTS, IMPORTS, BY_MUNICIPALITY, BY_NBM]

const GOODS = 'co_ano co_mes co_ncm co_unid co_pais sg_uf_ncm co_via co_urf qt_estat kg_liquido vl_fob'
const BY_PLACE = 'co_ano co_mes sh4 co_pais sg_uf_mun co_mun kg_liquido vl_fob'
const OLD_GOODS = 'co_ano co_mes co_nbm co_pais sg_uf kg_liquido vl_fob'
const NCM = { en: 'product (NCM), country and state', pt: 'produto (NCM), país e UF' }
const SH4 = { en: 'heading (SH4), country and municipality', pt: 'posição (SH4), país e município' }
const NBM = { en: 'product (NBM), country and state', pt: 'produto (NBM), país e UF' }

/** `exp-mun` is in the folder `mun`, as `EXP_<what>_MUN.csv`. */
function addressOf(id: string, what: string): string {
  const [flow = '', level] = id.toUpperCase().split('-')
  return `${ROOT}/comexstat-bd/${level?.toLowerCase() ?? 'ncm'}/${flow}_${what}${level ? `_${level}` : ''}.csv`
}

const trade = (id: string, by: Entry, own: Layout, columns: string, from = '1997', to?: string): Dataset => ({
  id,
  description: id.startsWith('exp')
    ? { en: `Exports by month, ${by.en}`, pt: `Exportações por mês, ${by.pt}` }
    : { en: `Imports by month, ${by.en}`, pt: `Importações por mês, ${by.pt}` },
  // A year's file comes with its first month.
  files: [{ url: addressOf(id, '{year}'), every: 'year', from, to, lag: -9 }],
  ...csvOf(columns),
  apart: BY_UNIT,
  signs: { layouts, own: [own], clues: [{ column: 'co_ano', forms: 'YYYY' }] },
})

/** Each table of codes, with the column that it is looked up by. */
const CODE_TABLES = {
  cgce: 'co_cgce_n3',
  cuci: 'co_cuci_item',
  'fat-agreg': 'co_fat_agreg',
  grupo: 'co_exp_subset',
  isic: 'co_isic_classe',
  'isic-cuci': 'co_cuci_grupo',
  nbm: 'co_nbm',
  'nbm-ncm': 'co_nbm',
  ncm: 'co_ncm',
  pais: 'co_pais',
  'pais-bloco': 'co_pais',
  ppe: 'co_ppe',
  ppi: 'co_ppi',
  sh: 'co_sh6',
  siit: 'co_siit',
  uf: 'co_uf',
  'uf-mun': 'co_mun_geo',
  unidade: 'co_unid',
  urf: 'co_urf',
  via: 'co_via',
}

function codeTable([table, column]: [string, string]): Files {
  const name = table.replaceAll('-', '_')
  const prefix = /^(ncm|pais|uf|via|urf|isic_cuci|nbm)/.test(name) ? '' : 'NCM_'
  return { name, table, url: `${ROOT}/tabelas/${prefix}${name.toUpperCase()}.csv`, ...csvOf(column) }
}

/** The workbook that repeats the tables of codes, joined to each other. */
const JOINED = 'tabelas-auxiliares'

const NOMENCLATURE_COLUMNS = `codigo codigo_ncm descricao data_inicio data_fim tipo_ato_ini numero_ato_ini ano_ato_ini
  nivel_digitos vigente_em ato`

export default defineSource({
  // The server answers for a missing file with its own source code, and status 206.
  access: { connections: 2, meansAbsent: (head) => head.toString('latin1').trimStart().startsWith('<?php') },
  datasets: [
    trade('exp', NCM, EXPORTS, GOODS),
    trade('exp-mun', SH4, BY_MUNICIPALITY, BY_PLACE),
    trade('exp-nbm', NBM, BY_NBM, OLD_GOODS, '1989', '1996'),
    trade('imp', NCM, IMPORTS, `${GOODS} vl_frete vl_seguro`),
    trade('imp-mun', SH4, BY_MUNICIPALITY, BY_PLACE),
    trade('imp-nbm', NBM, BY_NBM, OLD_GOODS, '1989', '1996'),
    {
      id: 'auxiliary-tables',
      description: {
        en: 'Tables of codes: products, countries, places, transport',
        pt: 'Tabelas auxiliares: produtos, países, localidades e vias de transporte',
      },
      files: [
        ...Object.entries(CODE_TABLES).map(codeTable),
        { name: JOINED, table: JOINED, url: `${ROOT}/tabelas/TABELAS_AUXILIARES.xlsx`, ...WORKBOOK },
      ],
      signs: { layouts },
    },
    {
      id: 'repetro',
      description: {
        en: 'Trade under the special regime of the oil industry',
        pt: 'Operações do Repetro, o regime aduaneiro especial do petróleo',
      },
      files: ['exp', 'imp'].map((table) => ({
        name: `${table}-repetro`,
        table,
        url: `${ROOT}/repetro/${table}_repetro.xlsx`,
      })),
      ...WORKBOOK,
    },
    {
      id: 'validacao',
      description: {
        en: 'Rows and sums of each yearly file, as a check',
        pt: 'Totais para validação: linhas e somas de cada arquivo anual',
      },
      files: ['exp', 'exp-mun', 'imp', 'imp-mun'].map((table) => ({
        name: `${table}-validacao`,
        table,
        url: addressOf(table, 'TOTAIS_CONFERENCIA'),
      })),
      ...csvOf('arquivo'),
      signs: { layouts },
    },
    {
      id: 'ncm-vigente',
      description: {
        en: 'The product nomenclature (NCM) in force',
        pt: 'Nomenclatura Comum do Mercosul (NCM) vigente',
      },
      files: [
        {
          url: 'https://portalunico.siscomex.gov.br/classif/api/publico/nomenclatura/download/json?perfil=PUBLICO',
          extension: 'json',
        },
      ],
      contract: {
        fields: fieldsOf(NOMENCLATURE_COLUMNS, (name) =>
          /^data_|_em$/.test(name)
            ? { type: 'date', format: 'DD/MM/YYYY' }
            : { type: name === 'nivel_digitos' ? 'int32' : 'text', required: name === 'codigo' },
        ),
      },
      reader: { name: 'comex-nomenclature', version: 1, moduleUrl: distUrl('sources/comex/nomenclature.js') },
    },
  ],
  // A name without a year may have `-` for `_`, or the reverse.
  labelOf({ key }, { byName }) {
    const undated = byName(key.replaceAll('_', '-')) ?? byName(key.replaceAll('-', '_'))
    return undated && !undated.year ? { ...undated, spellings: [] } : byName(key)
  },
  async plan(found, { sorter, shapeOf, wholeOf, place }) {
    for (const each of found) {
      const bySheet: Router = (sheets) =>
        sheets.map((sheet) => [sheet, { shape: shapeOf(each.label, `${JOINED}-${slugOf(sheet)}`), partition: {} }])
      const whole = wholeOf(each)
      if (each.label.identity !== JOINED || !(await placeSheets(sorter, whole, bySheet))) place(whole)
    }
  },
})
