// The codes that DATASUS's systems share: municipalities and the ICD.
import { place, placeJoin } from '../../views/common.js'
import type { View, ViewColumn } from '../../views/form.js'
import { column, stepped } from '../../views/sql.js'

/** Six digits, with the districts of three capitals under their cities. */
export const municipalityOf = (code: string): string =>
  `CASE WHEN ${code} < '334501' THEN left(${code}, 6) WHEN ${code} < '334531' THEN '330455' WHEN ${code} BETWEEN '358001' AND '358058~' THEN '355030' WHEN ${code} BETWEEN '53' AND '53~' THEN '530010' ELSE left(${code}, 6) END`

/** The municipalities that left Goiás in 1989. Each kept these digits. */
const TOCANTINS = `0040 0070 0100 0190 0200 0210 0220 0230 0240 0255 0270 0290 0300 0370 0550 0560 0600 0610 0700 0720
  0730 0755 0765 0770 0820 0900 0930 0950 1050 1070 1110 1240 1320 1330 1360 1420 1430 1488 1510 1575 1610 1620 1650 1660
  1670 1700 1750 1780 1790 1820 1840 1875 2030 2065 2080 2090 2110 2120 2208 2210`.split(/\s+/)

/** The population of the 1980s already counts them under Tocantins. */
export const oldMunicipalityOf = (code: string): string =>
  `CASE WHEN left(${code}, 6) IN (${TOCANTINS.map((digits) => `'52${digits}'`)}) THEN '17' || ${code}[3:6]
    ELSE ${municipalityOf(code)} END`

export const RESIDENCE = place('of residence', 'de residência')
export const OCCURRENCE = place('where it happened', 'de ocorrência', '_ocorrencia')
export const PLACES: View['joins'] = { ...placeJoin(), ...placeJoin('_ocorrencia') }

type Chapter = readonly [start: string, numeral: string, title: string]
const chapters = (text: string): Chapter[] =>
  text.split(/\|\s*/).map((line) => line.match(/^(\S+) (\S+) (.*)$/)?.slice(1) as unknown as Chapter)

const ICD_10 = chapters(`A00 I Doenças infecciosas e parasitárias|C00 II Neoplasias|
  D50 III Doenças do sangue e transtornos imunitários|E00 IV Doenças endócrinas, nutricionais e metabólicas|
  F00 V Transtornos mentais e comportamentais|G00 VI Doenças do sistema nervoso|H00 VII Doenças do olho e anexos|
  H60 VIII Doenças do ouvido e da apófise mastoide|I00 IX Doenças do aparelho circulatório|
  J00 X Doenças do aparelho respiratório|K00 XI Doenças do aparelho digestivo|L00 XII Doenças da pele e do tecido subcutâneo|
  M00 XIII Doenças do sistema osteomuscular e do tecido conjuntivo|N00 XIV Doenças do aparelho geniturinário|
  O00 XV Gravidez, parto e puerpério|P00 XVI Afecções originadas no período perinatal|
  Q00 XVII Malformações congênitas e anomalias cromossômicas|R00 XVIII Sintomas, sinais e achados anormais|
  S00 XIX Lesões, envenenamentos e outras consequências de causas externas|U00 XXII Códigos para propósitos especiais|
  V00 XX Causas externas de morbidade e mortalidade|Z00 XXI Contatos com os serviços de saúde`)

const ICD_9 = chapters(`001 I Doenças infecciosas e parasitárias|140 II Neoplasias|
  240 III Doenças endócrinas, nutricionais, metabólicas e imunitárias|280 IV Doenças do sangue|290 V Transtornos mentais|
  320 VI Doenças do sistema nervoso e dos órgãos dos sentidos|390 VII Doenças do aparelho circulatório|
  460 VIII Doenças do aparelho respiratório|520 IX Doenças do aparelho digestivo|580 X Doenças do aparelho geniturinário|
  630 XI Gravidez, parto e puerpério|680 XII Doenças da pele e do tecido subcutâneo|
  710 XIII Doenças do sistema osteomuscular e do tecido conjuntivo|740 XIV Anomalias congênitas|
  760 XV Afecções originadas no período perinatal|780 XVI Sintomas, sinais e afecções mal definidas|
  800 XVII Lesões, envenenamentos e causas externas`)

const NUMERALS = 'I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX XXI XXII'.split(' ')

/** Digits sort before letters, so a code's first character tells its revision. */
function byChapter(code: string, part: 1 | 2): string {
  const steps = (all: readonly Chapter[], end: string): string =>
    stepped(code, [['', undefined], ...all.map((chapter) => [chapter[0], chapter[part]] as const), [end, undefined]])
  return `CASE WHEN ${code} >= 'A' THEN ${steps(ICD_10, '[')} WHEN ${code} >= '0' THEN ${steps(ICD_9, ':')} END`
}

/** Every chapter starts at a round ten. */
const TENS = "({left(cid_categoria, 2)} || '0')"

/** Over `_categoria`, which starts with the code's three characters. */
export const CHAPTER: Readonly<Record<string, ViewColumn>> = {
  cid_capitulo: column(byChapter('_categoria', 1), 'Chapter, in its own revision', 'Capítulo, na sua revisão da CID', {
    title: { en: 'ICD chapter', pt: 'Capítulo da CID' },
    labels: NUMERALS,
    perGroup: byChapter(TENS, 1),
    within: 'cid_revisao',
  }),
  cid_capitulo_descricao: column(byChapter('_categoria', 2), 'Title of the chapter', 'Título do capítulo', {
    perGroup: byChapter(TENS, 2),
    within: 'cid_revisao',
  }),
}

/** Over `_cid`, `_categoria` and `_revisao`. It needs `CAUSE_JOINS`. */
export const cause = (en: string, pt: string): Record<string, ViewColumn> => ({
  cid: column('_cid', `${en}, without its dot`, `${pt}, sem o ponto`, {
    isHierarchy: true,
    within: 'cid_revisao',
    form: {
      pattern: /^[A-Z\d]{4,6}$/,
      advice: {
        en: "It has four characters, as in 'C509'. For three, compare cid_categoria.",
        pt: "Ela tem quatro caracteres, como em 'C509'. Para três, compare cid_categoria.",
      },
    },
  }),
  cid_descricao: column(
    'coalesce(causa.cid_descricao, categoria.cid_descricao)',
    'Name of that code',
    'Nome desse código',
    {
      within: 'cid_revisao',
    },
  ),
  cid_categoria: column('left(_categoria, 3)', 'Its three characters', 'Seus três caracteres', {
    title: { en: 'ICD category', pt: 'Categoria da CID' },
    isHierarchy: true,
    within: 'cid_revisao',
  }),
  ...CHAPTER,
  cid_revisao: column('_revisao', 'Revision of the ICD: 9 or 10', 'Revisão da CID: 9 ou 10'),
})

export const CAUSE_JOINS: View['joins'] = {
  causa: { view: 'cid', key: 'cid', on: '_cid' },
  categoria: { view: 'cid', key: 'cid', on: 'left(_categoria, 3)' },
}

/** Both bundles name the codes. The first that the lake has will do, and SIM's also has ICD-9. */
const names = (name: string, where: string, en: string, pt: string): View => ({
  name,
  description: { en, pt },
  keywords: 'classificação internacional de doenças diagnósticos diseases',
  parts: ['sim', 'sih'].map((system) => ({
    dataset: `datasus/${system}-auxiliar-cid`,
    fields: { _categoria: '{codigo}', _descricao: '{descricao}' },
    where,
  })),
  unique: '_categoria',
  columns: {
    cid: column('_categoria', 'The code, without its dot', 'O código, sem o ponto', { isHierarchy: true }),
    cid_descricao: column('_descricao', 'Its name, as DATASUS shortens it', 'Seu nome, como o DATASUS o abrevia'),
    cid_categoria: column('left(_categoria, 3)', 'Its three characters', 'Seus três caracteres'),
    ...Object.fromEntries(
      Object.entries(CHAPTER).map(([key, each]) => [
        key,
        { ...each, perGroup: undefined, within: where ? undefined : each.within },
      ]),
    ),
    cid_revisao: column("CASE WHEN _categoria < 'A' THEN 9 ELSE 10 END", 'Revision of the ICD', 'Revisão da CID'),
  },
})

export const CODE_VIEWS: readonly View[] = [
  names('cid10', "{codigo} >= 'A'", 'A category or subcategory of ICD-10', 'Uma categoria ou subcategoria da CID-10'),
  names('cid', '', 'A code of ICD-10, or a category of ICD-9', 'Um código da CID-10 ou uma categoria da CID-9'),
]
