import type { View, ViewColumn } from './form.js'
import { column, stepped } from './sql.js'

// Activities (CNAE) and occupations (CBO). Each level's code is the start of the next one's.

type Level = readonly [name: string, code: string, en: string, pt: string]

/** The first division of each section. */
const SECTIONS = '01 05 10 35 36 41 45 49 55 58 64 68 69 77 84 85 86 90 94 97 99'
  .split(' ')
  .map((start, at) => [start, String.fromCharCode(65 + at)] as const)

/** Codes such as 8888888 and 9999999 stand for "unknown", and belong to no group. */
const start = (field: string, digits: number): string =>
  `CASE WHEN regexp_full_match(${field}, '\\d{5,7}') AND NOT regexp_full_match(${field}, '0+|8+|9+.?') THEN left(${field}, ${digits}) END`

/** Over `_cnae`, a subclass, and `_classe`, which starts with its class. */
export const CNAE_LEVELS: readonly Level[] = [
  ['cnae', '_cnae', 'subclass', 'subclasse'],
  ['cnae_classe', start('_classe', 5), 'class', 'classe'],
  ['cnae_grupo', start('_classe', 3), 'group', 'grupo'],
  ['cnae_divisao', start('_classe', 2), 'division', 'divisão'],
  [
    'cnae_secao',
    `CASE WHEN ${start('_classe', 2)} >= '01' THEN ${stepped('_classe', SECTIONS)} END`,
    'section',
    'seção',
  ],
]

/** Over `_cbo`. */
export const CBO_LEVELS: readonly Level[] = [
  ['cbo', '_cbo', 'occupation', 'ocupação'],
  ['cbo_familia', start('_cbo', 4), 'family', 'família'],
  ['cbo_subgrupo', start('_cbo', 3), 'subgroup', 'subgrupo'],
  ['cbo_subgrupo_principal', start('_cbo', 2), 'main subgroup', 'subgrupo principal'],
  ['cbo_grande_grupo', start('_cbo', 1), 'major group', 'grande grupo'],
]

const DIGITS = {
  ncm: 8,
  sh4: 4,
  cnae: 7,
  cnae_classe: 5,
  cnae_grupo: 3,
  cnae_divisao: 2,
  cbo: 6,
  cbo_familia: 4,
  cbo_subgrupo: 3,
  cbo_subgrupo_principal: 2,
}

export function formOf(name: string): ViewColumn['form'] {
  const digits = DIGITS[name as keyof typeof DIGITS]
  const advice = {
    en: `It has ${digits} digits, in quotes and with no marks.`,
    pt: `Ela tem ${digits} dígitos, entre aspas e sem pontuação.`,
  }
  return digits ? { pattern: new RegExp(`^\\d{${digits}}$`), advice } : undefined
}

/** Each level's code, and its name as `nameOf` gives it. */
export const levelColumns = (
  levels: readonly Level[],
  nameOf: (level: string, code: string) => string,
): View['columns'] =>
  Object.fromEntries(
    levels.flatMap(([name, code, en, pt]) => {
      const list = name.split('_')[0]?.toUpperCase()
      const title = { en: `${list}'s ${en}`, pt: `${pt.replace(/^./, (first) => first.toUpperCase())} da ${list}` }
      const more =
        name === 'cnae_secao'
          ? { labels: SECTIONS.map(([, letter]) => letter) }
          : { isHierarchy: true, form: formOf(name) }
      return [
        [name, column(code, `${list}'s ${en}, as a code`, `Código de ${pt} da ${list}`, { ...more, title })],
        [
          `${name}_descricao`,
          column(nameOf(name, code), `Name of that ${en}`, `Nome de ${pt} da ${list}`, { identity: name }),
        ],
      ]
    }),
  )

/** It also has the two classes that have no subclass. */
export const CNAE: View = {
  name: 'cnae',
  title: { en: 'Economic activities (CNAE)', pt: 'Atividades econômicas (CNAE)' },
  description: {
    en: 'A subclass of economic activity (CNAE 2.3), with the levels above it',
    pt: 'Uma subclasse da CNAE 2.3, com os níveis acima dela',
  },
  keywords: 'atividades econômicas setores activities',
  parts: [
    {
      dataset: 'ibge/cnae',
      fields: {
        ...{ _cnae: '{subclasse}', _classe: '{classe}' },
        ...Object.fromEntries(
          CNAE_LEVELS.map(([name]) => [`_${name}_nome`, `{${name.split('_')[1] ?? 'subclasse'}_nome}`]),
        ),
      },
    },
  ],
  columns: levelColumns(CNAE_LEVELS, (name) => `_${name}_nome`),
}

// Each level is looked up by itself, so a retired subclass still has the name of its class.
const named = (levels: readonly Level[], view: string | View): Pick<View, 'columns' | 'joins'> => ({
  columns: levelColumns(levels, (name) => `de_${name}.${name}_descricao`),
  joins: Object.fromEntries(levels.map(([name, on]) => [`de_${name}`, { view, key: name, on }])),
})

export const ACTIVITY = named(CNAE_LEVELS, CNAE)
export const OCCUPATION = named(CBO_LEVELS, 'cbo')
