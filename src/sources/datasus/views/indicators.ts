// All count residents, and none corrects for deaths or births that were never registered.
import { AGE_GROUPS } from '../../views/common.js'
import type { Count, Indicator } from '../../views/form.js'
import { inRanges } from '../../views/sql.js'

const RIPSA = 'RIPSA, Indicadores básicos para a saúde no Brasil'
const PEOPLE: Count = { view: 'populacao' }
const BIRTHS: Count = { view: 'nascimentos' }
const ICD_10 = { cid_revisao: 10 }
const CAUSES = ['cid', 'cid_categoria', 'cid_capitulo', 'cid_capitulo_descricao', 'cid_revisao', 'lococor', 'circobito']

/** WHO's world standard, 2000 to 2025, per cent. */
const WHO = [8.86, 8.69, 8.6, 8.47, 8.22, 7.93, 7.61, 7.15, 6.59, 6.04, 5.37, 4.55, 3.72, 2.96, 2.21, 1.52, 1.545]

/** The 19 groups of Portaria SAS 221/2008, as DATASUS tabulates them: `N39` counts as `N390`. */
const SENSITIVE = `A00-A09 A15-A19 A33-A37 A46 A50-A53 A95 B05-B06 B16 B26 B50-B54 B77 D50 E10-E14 E40-E46 E50-E64 E86 G000
  G40-G41 G45-G46 H66 I00-I02 I10-I11 I20 I50 I63-I67 I69 J00-J03 J06 J13-J14 J153-J154 J158-J159 J181 J20-J21 J31 J40-J47
  J81 K25-K28 K920-K922 L01-L04 L08 N10-N12 N30 N34 N390 N70-N73 N75-N76 O23 P350`
const NOT_DELIVERY = `NOT coalesce(${inRanges('cid', 'O80-O84')}, false)`

type Texts = readonly [titleEn: string, titlePt: string, en: string, pt: string]

function indicator(
  name: string,
  [titleEn, titlePt, en, pt]: Texts,
  rest: Pick<Indicator, 'numerator' | 'denominator' | 'per'> & Partial<Indicator>,
): Indicator {
  return { name, title: { en: titleEn, pt: titlePt }, definition: { en, pt }, source: RIPSA, ...rest }
}

const deathRate = (name: string, texts: Texts, causes: string, ages?: string): Indicator =>
  indicator(name, texts, {
    numerator: [{ view: 'obitos', where: [causes, ages].filter(Boolean).join(' AND '), only: ICD_10 }],
    ...{ denominator: { ...PEOPLE, where: ages }, per: 100_000, narrows: CAUSES },
  })

const infantRate = (name: string, texts: Texts, where: string): Indicator =>
  indicator(name, texts, {
    numerator: ['obitos', 'obitos_infantis'].map((view) => ({ view, where })),
    ...{ denominator: BIRTHS, per: 1000, narrows: [...CAUSES, 'idade_dias'], keywords: 'bebês crianças' },
  })

const share = (name: string, texts: Texts, view: string, where: string, among: string): Indicator =>
  indicator(name, texts, { numerator: [{ view, where }], denominator: { view, where: among }, per: 100 })

// biome-ignore format: a table
export const indicators: readonly Indicator[] = [
  indicator('mortalidade-geral',
    ['Crude death rate', 'Taxa bruta de mortalidade', 'Deaths per 1,000 residents', 'Óbitos por 1.000 habitantes'],
    { numerator: [{ view: 'obitos' }], denominator: PEOPLE, per: 1000, narrows: CAUSES, keywords: 'suicídio câncer covid-19 suicide cancer' }),
  indicator('mortalidade-padronizada',
    ['Age-standardised death rate', 'Taxa de mortalidade padronizada por idade',
      "Deaths per 1,000 residents, were their ages those of WHO's world standard. Deaths of unknown age are left out",
      'Óbitos por 1.000 habitantes, se as idades fossem as da população padrão mundial da OMS. Óbitos de idade ignorada ficam de fora'],
    { numerator: [{ view: 'obitos' }], denominator: PEOPLE, per: 1000, narrows: CAUSES, source: 'WHO, GPE Discussion Paper 31 (2001)',
      standard: Object.fromEntries(AGE_GROUPS.map((group, at) => [group, WHO[at] as number])) }),
  infantRate('mortalidade-infantil',
    ['Infant mortality', 'Taxa de mortalidade infantil', 'Deaths under one year per 1,000 live births', 'Óbitos de menores de um ano por 1.000 nascidos vivos'],
    'idade_anos = 0'),
  infantRate('mortalidade-neonatal',
    ['Neonatal mortality', 'Taxa de mortalidade neonatal', 'Deaths from 0 to 27 days per 1,000 live births', 'Óbitos de 0 a 27 dias por 1.000 nascidos vivos'],
    'idade_dias <= 27'),
  indicator('mortalidade-materna',
    ['Maternal mortality', 'Razão de mortalidade materna',
      "Maternal deaths per 100,000 live births: those of SIM's extract or, without it, those with its causes",
      'Óbitos maternos por 100.000 nascidos vivos: os do extrato do SIM ou, na falta dele, os que têm as mesmas causas'],
    { numerator: [{ view: 'obitos_maternos' }, { view: 'obitos', where: 'causa_materna', only: ICD_10 }], denominator: BIRTHS, per: 100_000,
      narrows: CAUSES, apart: ['sexo', 'raca_cor'], keywords: 'gravidez mães pregnancy' }),
  deathRate('mortalidade-prematura-dcnt',
    ['Premature deaths from chronic diseases', 'Mortalidade prematura por doenças crônicas não transmissíveis',
      'Deaths at ages 30 to 69 from I00-I99, C00-C97, E10-E14 and J30-J98 except J36, per 100,000 residents of those ages',
      'Óbitos de 30 a 69 anos por I00-I99, C00-C97, E10-E14 e J30-J98 exceto J36, por 100.000 habitantes dessas idades'],
    inRanges('cid', 'I00-I99 C00-C97 E10-E14 J30-J35 J37-J98'),
    `faixa_etaria IN (${AGE_GROUPS.slice(6, 14).map((group) => `'${group}'`).join(', ')})`),
  { ...deathRate('homicidios',
    ['Homicide rate', 'Taxa de homicídios', 'Deaths from X85-Y09 and Y35-Y36 per 100,000 residents', 'Óbitos por X85-Y09 e Y35-Y36 por 100.000 habitantes'],
    inRanges('cid', 'X85-Y09 Y35-Y36')), keywords: 'assassinatos violência agressões murders violence' },
  { ...deathRate('mortes-transito',
    ['Traffic deaths', 'Mortalidade por acidentes de trânsito', 'Deaths from V01-V89 per 100,000 residents', 'Óbitos por V01-V89 por 100.000 habitantes'],
    inRanges('cid', 'V01-V89')), keywords: 'transporte road accidents' },
  share('baixo-peso',
    ['Low birth weight', 'Baixo peso ao nascer', 'Live births under 2,500 g per 100 of known weight', 'Nascidos vivos com menos de 2.500 g por 100 de peso conhecido'],
    'nascimentos', 'peso < 2500', 'peso IS NOT NULL'),
  { ...share('cesareas',
    ['Caesarean births', 'Proporção de partos cesáreos', 'Live births by caesarean per 100 of known delivery', 'Nascidos vivos de parto cesáreo por 100 de parto conhecido'],
    'nascimentos', "parto = 'Cesáreo'", "parto <> 'Ignorado'"), keywords: 'cesarianas cesarean' },
  { ...share('icsap',
    ['Admissions that primary care could avoid', 'Internações por condições sensíveis à atenção primária',
      'Admissions for the 19 groups of sensitive conditions per 100 admissions, deliveries (O80-O84) aside',
      'Internações pelos 19 grupos de condições sensíveis por 100 internações, sem contar os partos (O80-O84)'],
    'internacoes', inRanges("rpad(cid, 4, '0')", SENSITIVE), `cid_revisao = 10 AND ${NOT_DELIVERY}`), source: 'Ministério da Saúde, Portaria SAS 221/2008' },
  indicator('incidencia',
    ['Incidence of a notifiable disease', 'Taxa de incidência de um agravo',
      'Notifications that were not discarded per 100,000 residents, by year of notification. Filter by agravo, and by classificacao for confirmed cases alone',
      'Notificações não descartadas por 100.000 habitantes, por ano de notificação. Filtre por agravo, e por classificacao para só os casos confirmados'],
    { numerator: [{ view: 'notificacoes', where: "classificacao <> 'Descartado'" }], denominator: PEOPLE, per: 100_000, needs: 'agravo',
      narrows: ['agravo', 'agravo_codigo', 'classificacao', 'classificacao_codigo', 'cid'], keywords: 'dengue casos doenças SINAN' }),
]
