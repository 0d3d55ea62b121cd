import { NEWEST } from '../ibge/views/territory.js'
import { ACTIVITY } from '../views/classifications.js'
import { FILE_FIELDS, SEVEN_DIGITS, STOCK_MONTH, state, withHistory } from '../views/common.js'
import type { Indicator, View, ViewColumn, ViewJoin, ViewPart } from '../views/form.js'
import { borrowed, lookup } from '../views/joins.js'
import { coded, column, note } from '../views/sql.js'

// Companies, their establishments and their partners, each joined to the others within one month.

type Columns = View['columns']

const part = (id: string, fields: ViewPart['fields'], more: Partial<ViewPart> = {}): ViewPart[] => [
  { dataset: `rfb-cnpj/${id}`, fields: { ...FILE_FIELDS, _basico: '{cnpj_basico}', ...fields }, ...more },
]
/** A sole trader's name ends in his CPF. */
const masked = (text: string): string =>
  `regexp_replace(${text}, '(^|\\D)\\d{3}\\.?\\d{3}\\.?\\d{3}-?\\d\\d(\\D|$)', '\\1***\\2', 'g')`
/** Codes keep their meaning, so any month's table will do. */
const codeTable = (id: string, on: string): ViewJoin => ({
  view: lookup(`rfb-cnpj/${id}`, {
    codigo: '{codigo}',
    descricao: '{descricao}',
    mes: '100 * {ano:BIGINT} + {mes:BIGINT}',
  }),
  ...{ key: 'codigo', on, best: 'mes' },
})
const named = (name: string, field: string, en: string, pt: string): Columns => ({
  [name]: column(`de_${name}.descricao`, en, pt, { identity: `${name}_codigo` }),
  [`${name}_codigo`]: column(field, `${en}, as a code`, `${pt}, como código`),
})
const digits = (count: number): Partial<ViewColumn> => ({
  form: {
    pattern: new RegExp(`^[\\dA-Z]{${count}}$`),
    advice: {
      en: `It has ${count} characters, in quotes and with no marks.`,
      pt: `Ela tem ${count} caracteres, entre aspas e sem pontuação.`,
    },
  },
})

const KEY: Columns = {
  ...STOCK_MONTH,
  cnpj_basico: column(
    '_basico',
    "Root of the CNPJ: the company's eight characters",
    'CNPJ básico: os oito caracteres da empresa',
    digits(8),
  ),
}
const sameMonth = (view: View, best?: string): ViewJoin => ({
  view,
  key: 'cnpj_basico',
  on: '_basico',
  byMonth: true,
  best,
})
const unnamed = (parts: View['parts'], columns: Columns, joins?: View['joins']): View => ({
  ...{ name: '', description: { en: '', pt: '' }, parts, joins },
  columns: { ...KEY, ...columns },
})

const COMPANY: Columns = {
  razao_social: column(
    masked('_razao'),
    'Legal name, with any CPF masked',
    'Razão social, com o CPF mascarado, se houver',
  ),
  ...named('natureza_juridica', '_natureza', 'Legal form', 'Natureza jurídica'),
  ...coded(
    'porte',
    '_porte',
    'Size',
    'Porte',
    '01 Microempresa|03 Empresa de pequeno porte|05 Demais|00 Não informado',
  ),
}
const COMPANY_FIELDS = { _razao: '{razao_social}', _natureza: '{natureza_juridica}', _porte: '{porte_empresa}' }
const COMPANY_JOINS = { de_natureza_juridica: codeTable('naturezas', '_natureza') }
const OF_COMPANY = sameMonth(unnamed(part('empresas', COMPANY_FIELDS), COMPANY, COMPANY_JOINS))

const REGIMES: Columns = {
  simples: column(
    'coalesce(regime.simples, false)',
    'It opts for the Simples Nacional',
    'É optante pelo Simples Nacional',
  ),
  mei: column('coalesce(regime.mei, false)', 'It opts for MEI', 'É optante pelo MEI'),
}
const OF_REGIME = sameMonth(
  lookup('rfb-cnpj/simples', {
    ano: '{ano:BIGINT}',
    mes: '{mes:BIGINT}',
    cnpj_basico: '{cnpj_basico}',
    simples: "{opcao_simples} = 'S'",
    mei: "{opcao_mei} = 'S'",
  }),
)

const municipality = `coalesce(lugar.municipio_codigo, CASE WHEN _municipio = '${NEWEST.receita}' THEN '${NEWEST.ibge}' END)`
const SEAT: Columns = {
  cnpj: column(
    '_basico || _ordem || _dv',
    'CNPJ: the 14 characters, with no marks',
    'CNPJ: os 14 caracteres, sem pontuação',
    digits(14),
  ),
  nome_fantasia: column(masked('_fantasia'), 'Trade name', 'Nome fantasia'),
  ...coded(
    'situacao_cadastral',
    '_situacao',
    'Status',
    'Situação cadastral',
    '02 Ativa|03 Suspensa|04 Inapta|08 Baixada|01 Nula',
  ),
  data_inicio_atividade: column('_inicio', 'When it opened', 'Data de abertura'),
  municipio_codigo: column(
    municipality,
    "Municipality: IBGE's seven digits. Null abroad",
    'Município: os sete dígitos do IBGE. Nulo no exterior',
    { isHierarchy: true, form: SEVEN_DIGITS },
  ),
  municipio: column('lugar.municipio', 'Municipality', 'Município', { identity: 'municipio_codigo' }),
  ...state('of the address', 'do endereço', 'EX'),
  codigo_ibge6: column(`left(${municipality}, 6)`, 'Municipality, in six digits', 'Município, com seis dígitos'),
  codigo_receita: column('_municipio', "Municipality, by the Receita's code", 'Município, pelo código da Receita'),
  ...ACTIVITY.columns,
  // The Receita's list also has the retired subclasses.
  cnae_descricao: column('de_cnae.descricao', 'Name of the main activity', 'Nome da atividade principal', {
    identity: 'cnae',
  }),
}
const SEAT_FIELDS = {
  ...{ _ordem: '{cnpj_ordem}', _dv: '{cnpj_dv}', _fantasia: '{nome_fantasia}', _situacao: '{situacao_cadastral}' },
  ...{ _inicio: '{data_inicio_atividade:YYYYMMDD}', _municipio: '{municipio}', _uf: '{uf}' },
  ...{ _cnae: '{cnae_fiscal_principal}', _classe: '{cnae_fiscal_principal}' },
}
const SEAT_JOINS = {
  lugar: { view: 'municipios', key: 'codigo_receita', on: '_municipio' },
  ...ACTIVITY.joins,
  de_cnae: codeTable('cnaes', '_cnae'),
}
/** A few companies have two head offices, of which one is closed. */
const OF_SEAT = sameMonth(
  unnamed(
    part('estabelecimentos', SEAT_FIELDS, { where: "{identificador_matriz_filial} = '1'" }),
    { ...SEAT, ordem: column("CAST(_situacao = '02' AS INTEGER) || _ordem", '', '') },
    SEAT_JOINS,
  ),
  'ordem',
)

const together = ['rfb-cnpj/empresas', 'rfb-cnpj/estabelecimentos']
const keywords = 'CNPJ empresas negócios Receita companies businesses'

const COMPANIES: View = {
  ...{ name: 'empresas', title: { en: 'Companies', pt: 'Empresas' }, together, keywords },
  description: {
    en: 'A company, open or closed, with the place and status of its head office',
    pt: 'Uma empresa, aberta ou baixada, com o local e a situação da matriz',
  },
  parts: part('empresas', { ...COMPANY_FIELDS, _qualificacao: '{qualificacao_responsavel}' }, { published: {} }),
  joins: {
    ...COMPANY_JOINS,
    sede: OF_SEAT,
    regime: OF_REGIME,
    de_qualificacao_responsavel: codeTable('qualificacoes', '_qualificacao'),
  },
  columns: {
    ...{ ...KEY, ...COMPANY, ...borrowed('sede', SEAT), ...REGIMES },
    ...named('qualificacao_responsavel', '_qualificacao', 'Role of who answers for it', 'Qualificação do responsável'),
  },
  hidden: /^porte_empresa$/,
}

// A company's capital is left out, since adding it up over branches would multiply it.
const ESTABLISHMENTS: View = {
  ...{
    name: 'estabelecimentos',
    title: { en: 'Establishments of companies', pt: 'Estabelecimentos de empresas' },
    together,
    keywords: `${keywords} filiais branches`,
  },
  description: { en: 'A head office or a branch, open or closed', pt: 'Uma matriz ou filial, aberta ou baixada' },
  parts: part(
    'estabelecimentos',
    { ...SEAT_FIELDS, _tipo: '{identificador_matriz_filial}', _motivo: '{motivo_situacao_cadastral}', _pais: '{pais}' },
    {
      published: {
        cnae_fiscal_secundaria: note('Other activities, between commas', 'Atividades secundárias, entre vírgulas', {
          isHierarchy: true,
          isList: true,
        }),
      },
    },
  ),
  joins: {
    ...SEAT_JOINS,
    empresa: OF_COMPANY,
    regime: OF_REGIME,
    de_pais: codeTable('paises', '_pais'),
    de_motivo_situacao_cadastral: codeTable('motivos', '_motivo'),
  },
  columns: {
    ...{ ...KEY, ...SEAT, ...borrowed('empresa', COMPANY), ...REGIMES },
    ...coded('matriz_filial', '_tipo', 'Head office or branch', 'Matriz ou filial', '1 Matriz|2 Filial'),
    ...named('motivo_situacao_cadastral', '_motivo', 'Reason for the status', 'Motivo da situação cadastral'),
    ...named('pais', '_pais', 'Country, if abroad', 'País, se no exterior'),
  },
  hidden: /^(identificador_matriz_filial|cnae_fiscal_principal)$/,
}

const AGES = '1 0-12|2 13-20|3 21-30|4 31-40|5 41-50|6 51-60|7 61-70|8 71-80|9 81+|0 Não se aplica'
const PARTNERS: View = {
  ...{
    name: 'socios',
    title: { en: 'Partners of companies', pt: 'Sócios de empresas' },
    together,
    keywords: `${keywords} sócios donos owners`,
  },
  description: { en: 'A partner of a company', pt: 'Um sócio de uma empresa' },
  parts: part(
    'socios',
    {
      ...{
        _nome: '{nome_socio}',
        _tipo: '{identificador_socio}',
        _numero: '{cnpj_cpf_socio}',
        _qualificacao: '{qualificacao_socio}',
      },
      ...{ _pais: '{pais}', _idade: '{faixa_etaria}' },
    },
    { published: {} },
  ),
  joins: {
    empresa: OF_COMPANY,
    sede: OF_SEAT,
    de_pais: codeTable('paises', '_pais'),
    de_qualificacao_socio: codeTable('qualificacoes', '_qualificacao'),
  },
  columns: {
    ...KEY,
    nome_socio: column(masked('_nome'), "The partner's name", 'Nome do sócio'),
    ...coded(
      'tipo_socio',
      '_tipo',
      'Kind of partner',
      'Tipo de sócio',
      '1 Pessoa jurídica|2 Pessoa física|3 Estrangeiro',
    ),
    cnpj_cpf_socio: column(
      "regexp_replace(_numero, '^\\d{3}(\\d{6})\\d\\d$', '***\\1**')",
      'A CNPJ, or a masked CPF',
      'Um CNPJ, ou um CPF mascarado',
    ),
    ...named('qualificacao_socio', '_qualificacao', "The partner's role", 'Qualificação do sócio'),
    ...coded('faixa_etaria_socio', '_idade', "The partner's age", 'Faixa etária do sócio', AGES),
    ...named('pais', '_pais', 'Country of a foreign partner', 'País do sócio estrangeiro'),
    ...{ ...borrowed('empresa', COMPANY), ...borrowed('sede', SEAT) },
  },
  hidden: /^(identificador_socio|faixa_etaria|representante_legal)$/,
}

export const views: readonly View[] = [COMPANIES, ESTABLISHMENTS, PARTNERS].flatMap(withHistory)

export const indicators: readonly Indicator[] = [
  {
    ...{ name: 'empresas-ativas', source: 'Receita Federal, CNPJ', per: 1, isSum: true, keywords },
    title: { en: 'Active companies', pt: 'Empresas ativas' },
    definition: {
      en: 'Head offices whose status is active, in the latest whole month',
      pt: 'Matrizes com situação cadastral ativa, no último mês completo',
    },
    numerator: [{ view: 'estabelecimentos', where: "matriz_filial_codigo = '1' AND situacao_cadastral_codigo = '02'" }],
  },
]
