// The zips of microdata, one for each year, whose members are different tables.
import { posix } from 'node:path'
import { type Clue, type Layout, MEMBER_NAME } from '../../lake/index.js'
import { msg, someOf } from '../../platform/index.js'
import type { Dataset, FileLabel, Layer, Planner } from '../declared/form.js'
import { layoutOf } from '../declared/layers.js'
import { slugOf } from '../slug.js'
import type { Found } from '../sorter.js'
import { placeMembers } from '../table-router.js'
import type { Apart } from '../views/form.js'

const EXAM = ['nu_ano nu_inscricao', 'nu_ano nu_sequencial'].map((columns) =>
  layoutOf('ENEM', 'microdados do ENEM', columns),
)
const SCHOOLS = layoutOf('the school census', 'microdados do Censo Escolar', 'nu_ano_censo co_entidade')
const COLLEGES = layoutOf(
  'the higher education census',
  'microdados do Censo da Educação Superior',
  'nu_ano_censo co_ies',
)
const ALL_LAYOUTS = [...EXAM, SCHOOLS, COLLEGES]

// Some tables, such as the exam's items, have their year only in their name.
const clues: readonly Clue[] = [
  { column: 'nu_ano', forms: 'YYYY' },
  { column: 'nu_ano_censo', forms: 'YYYY' },
  { column: MEMBER_NAME, forms: 'YYYY *_YYYY *_YYYY_v?', unless: ['nu_ano', 'nu_ano_censo'] },
]

/** The last year whose files have `|` between their fields, and columns that mean something else each year. */
const LAST_QUESTIONNAIRE: Readonly<Record<string, number>> = { 'censo-escolar': 2006, 'censo-educacao-superior': 2008 }
/** Until this year, ENEM's questions have other names and meanings. */
const LAST_OLD_ENEM = 2008
/** Before it, SAEB is in fixed width, with its layouts in SAS programs. */
export const FIRST_DELIMITED_SAEB = 2007
/** ENADE numbers its folders. */
const DATA_FOLDER = /(^|[/\\])(\d\W*)?dados[/\\]/i
const SITE = 'https://download.inep.gov.br'

const ZIPPED: Layer = { read: { headerRow: 1, fallbackEncoding: 'windows-1252' }, splitMembers: true }

/** For ENEM and the censuses, but for the years of the questionnaires. SAS writes a missing number as a point. */
const TYPED: Layer = {
  // The other columns are codes.
  infersTypes: false,
  contract: {
    patterns: [
      { type: 'int64', match: ['qt_*'], nullTokens: ['.'] },
      {
        type: 'decimal(20,10)',
        decimalMark: 'either',
        match: ['nu_nota_*', 'nu_param_*', 'vl_perc_*'],
        nullTokens: ['.'],
      },
      { type: 'int32', match: ['nu_ano', 'nu_ano_censo'] },
      { type: 'date', format: ['DDMMMYYYY:HH:mm:ss', 'DD/MM/YYYY'], match: ['dt_*'], nullTokens: ['0', '.'] },
    ],
    renames: {
      'qt_docente_*': 'qt_doc_*',
      'doc_ex_*': 'qt_doc_ex_*',
      co_cine_rotulo2: 'co_cine_rotulo',
      nr_ano: 'nu_ano',
    },
  },
}

function microdata(id: string, path: string, from: string, own: readonly Layout[]): Omit<Dataset, 'description'> {
  const periodOf = (year?: number): string => (id === 'censo-escolar' && year === 2025 ? '2025_' : String(year))
  const name = `${id}-microdados`
  return {
    id,
    system: ZIPPED,
    files: [
      {
        name,
        from,
        every: 'year',
        lag: 18,
        url: ({ year }) => `${SITE}/${path}_${periodOf(year)}.zip`,
      },
    ],
    publishedAs: new RegExp(`^(${posix.basename(path)}|${name})_(?<year>\\d{4})_?$`),
    signs: { layouts: ALL_LAYOUTS, own, clues },
  }
}

/** Without what changes from one edition to the next: `Tabela_Escola_2025_V2.csv` is `escola`. */
function tableOf(member: string): string {
  const words = slugOf(posix.basename(member.replaceAll('\\', '/')).replace(/\.(csv|txt)$/i, '')).split('-')
  const table = words.filter((word) => !/^((19|20)\d\d|v\d+)$/.test(word)).join('-')
  return table.replace(/^(microdados-(enem$|cadastro-|ed-sup-)?|microdados\d{4}-|tabela-|ts-)/, '') || 'microdados'
}

function saebName(year: number): string {
  if (year <= 2009) return `MICRODADOS_SAEB_${year}_RECALCULADO`
  return `microdados_saeb_${year}${year === 2021 ? '_ensino_fundamental_e_medio' : ''}`
}

function enadeName(year: number): string {
  const isCleared = (year >= 2012 && year <= 2019) || year === 2022
  return `microdados_enade_${year}${isCleared ? '_LGPD' : ''}.${year === 2022 ? 'rar' : 'zip'}`
}

const ASSESSMENTS: readonly Dataset[] = [
  {
    id: 'saeb',
    description: {
      en: 'The assessment of basic education (SAEB)',
      pt: 'Sistema de Avaliação da Educação Básica (Saeb)',
    },
    coverage: { from: String(FIRST_DELIMITED_SAEB), to: '2023' },
    onRequest: true,
    system: ZIPPED,
    signs: {
      layouts: ALL_LAYOUTS,
      own: [],
      clues: [
        { column: 'id_saeb', forms: 'YYYY' },
        { column: 'id_prova_brasil', forms: 'YYYY' },
      ],
    },
    files: [
      {
        name: 'saeb-microdados',
        every: 'year',
        from: String(FIRST_DELIMITED_SAEB),
        to: '2023',
        url: ({ year = 0 }) => (year % 2 ? `${SITE}/microdados/${saebName(year)}.zip` : undefined),
      },
      {
        name: 'saeb-microdados-infantil',
        // Both zips have a table of municipal secretaries, with other columns.
        table: 'infantil',
        every: 'year',
        from: '2021',
        to: '2023',
        gaps: ['2022'],
        url: `${SITE}/microdados/microdados_saeb_{year}_educacao_infantil.zip`,
      },
    ],
  },
  {
    id: 'enade',
    description: {
      en: 'The exam of graduating students (ENADE)',
      pt: 'Exame Nacional de Desempenho dos Estudantes (Enade)',
    },
    onRequest: true,
    system: ZIPPED,
    signs: { layouts: ALL_LAYOUTS, own: [], clues: [{ column: 'nu_ano', forms: 'YYYY' }] },
    contract: { nullTokens: ['.'] },
    publishedAs: /^microdados_enade_(?<year>\d{4})(_lgpd)?$/,
    files: [
      {
        name: 'enade-microdados',
        every: 'year',
        from: '2010',
        to: '2023',
        gaps: ['2020'],
        url: ({ year = 0 }) => `${SITE}/microdados/${enadeName(year)}`,
      },
    ],
  },
]

const YEARLY_STOCK: Apart = { column: 'ano', why: 'periods', spoils: ['count', 'sum'] }

export const MICRODATA: readonly Dataset[] = [
  {
    ...microdata('enem', 'microdados/microdados_enem', '1998', EXAM),
    description: { en: 'The national secondary school exam (ENEM)', pt: 'Exame Nacional do Ensino Médio (ENEM)' },
  },
  {
    ...microdata('censo-escolar', 'dados_abertos/microdados_censo_escolar', '1995', [SCHOOLS]),
    description: { en: 'The school census', pt: 'Censo Escolar' },
    apart: [YEARLY_STOCK],
    // An outlier.
    sentinels: { columns: /^qt_/, values: [88888] },
  },
  {
    ...microdata('censo-educacao-superior', 'microdados/microdados_censo_da_educacao_superior', '1995', [COLLEGES]),
    description: { en: 'The higher education census', pt: 'Censo da Educação Superior' },
    // Entrants and graduates are of one year, and add up.
    apart: [{ ...YEARLY_STOCK, measures: /^qt_(mat|doc|tec|curso|periodico|livro)(_|$)/ }],
  },
  ...ASSESSMENTS,
]

export async function placeMicrodata(found: Found<FileLabel>, { sorter, shapeOf, wholeOf }: Planner): Promise<void> {
  const { file, label } = found
  const [{ id }, year] = [label.dataset, Number(label.year)]
  const isQuestionnaire = year <= (LAST_QUESTIONNAIRE[id] ?? 0)
  const era = isQuestionnaire ? `-${year}` : id === 'enem' && year <= LAST_OLD_ENEM ? `-1998-${LAST_OLD_ENEM}` : ''
  const types = isQuestionnaire || ASSESSMENTS.includes(label.dataset) ? undefined : TYPED
  const family = label.files?.table ? `${label.files.table}-` : ''
  const delimited = id === 'enade' ? /\.(csv|txt)$/i : /\.csv$/i
  const whole = { ...wholeOf(found), shape: shapeOf(label, '', types) }
  await placeMembers(sorter, whole, (members) => {
    const inFolder = members.filter((member) => DATA_FOLDER.test(member))
    // Beside the data folder are dictionaries, scripts and exam papers.
    const data = inFolder.length > 0 ? inFolder : members.filter((member) => !member.includes('/'))
    const others = data.filter((member) => !delimited.test(member))
    if (others.length > 0) sorter.warn(msg('inep.not-csv', { file: file.name, members: someOf(others) }))
    return data
      .filter((member) => !others.includes(member))
      .map((member) => [
        member,
        { shape: shapeOf(label, family + tableOf(member) + era, types), partition: whole.partition },
      ])
  })
}
