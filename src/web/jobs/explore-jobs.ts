import * as v from 'valibot'
import {
  answerOf,
  cite,
  menusOf,
  outlinesOf,
  type Question,
  smallTableSql,
  subjectsOf,
  valuesOfVariable,
  whereOf,
} from '../../answers/index.js'
import {
  ANY_TEXT,
  BOOLEAN,
  choice,
  commandOf,
  groupBy,
  inVoice,
  mapping,
  numeric,
  type Schema,
  TEXT,
} from '../../platform/index.js'
import { job } from '../protocol.js'
import { exported } from './query-jobs.js'

const NAMES = v.optional(v.array(TEXT))
const LABEL = v.nullable(v.union([v.string(), v.number(), v.boolean()]))
const FIELDS = {
  ...{ subject: TEXT, rows: NAMES, columns: v.optional(TEXT), measures: NAMES, indicator: v.optional(TEXT) },
  filters: v.optional(
    v.array(mapping({ name: TEXT, operator: choice(['=', '!=', '<', '<=', '>', '>=']), value: TEXT })),
  ),
  allRows: v.optional(BOOLEAN),
  unclassified: v.optional(choice(['include', 'ignore', 'list'])),
}
const QUESTION = mapping(FIELDS) as Schema<Question>

/** Years and states read better in one flag. */
function whereWords(question: Question): string[] {
  const spelt = (wish: NonNullable<Question['filters']>[number]): string =>
    String(whereOf({ ...question, filters: [wish] }))
  const groups = groupBy(question.filters ?? [], (wish) =>
    /^(ano|mes|uf)!?=\w+$/.test(spelt(wish)) ? wish.name + wish.operator : wish,
  )
  return [...groups].flatMap(([key, some]) => [
    '--where',
    typeof key === 'string' ? key + some.map(({ value }) => value).join(',') : spelt(some[0]),
  ])
}

function commandFor(question: Question, by: readonly string[], lakeDir: string): string {
  const { subject, columns, measures = [], indicator, allRows, unclassified } = question
  const flagged = (flag: string, values: readonly (string | undefined)[]): string[] =>
    values.flatMap((value) => (value ? [flag, value] : []))
  const words = indicator
    ? ['indicator', indicator, ...flagged('--by', [by.join(',')])]
    : [
        ...[
          'tab',
          subject,
          ...flagged('--rows', by),
          ...flagged('--columns', [columns]),
          ...flagged('--measure', measures),
        ],
        ...[...flagged('--unclassified', [unclassified]), ...(allRows ? ['--all-rows'] : [])],
      ]
  return commandOf(...words, ...whereWords(question), '--lake', lakeDir)
}

export const EXPLORE_JOBS = {
  subjects: job({ args: mapping({}), run: (_, { lakeDir }) => subjectsOf(lakeDir) }),
  menus: job({ args: QUESTION, run: (question, { lakeDir }) => menusOf(question, lakeDir) }),
  values: job({
    args: mapping({ question: QUESTION, name: TEXT, search: ANY_TEXT }),
    run: ({ question, name, search }, { lakeDir }) => valuesOfVariable(question, name, search, lakeDir),
  }),

  answer: job({
    args: QUESTION,
    async run(question, { lakeDir }) {
      const answer = await answerOf(question, lakeDir)
      return { ...answer, question, command: commandFor(question, answer.by, lakeDir) }
    },
    told({ table, map, ...rest }, voice) {
      const layers = 'layers' in map && map.layers.map(({ places, ...layer }) => ({ ...inVoice(layer, voice), places }))
      return {
        ...inVoice(rest, voice),
        table: { ...table, headings: inVoice(table.headings, voice) },
        map: layers ? { ...map, layers } : inVoice(map, voice),
      }
    },
  }),

  outlines: job({
    args: mapping({ level: choice(['uf', 'municipio']) }),
    run: ({ level }, { lakeDir }) => outlinesOf(level, lakeDir),
    told: (outlines) => outlines,
  }),

  /** With `level`, the outlines of a map are cited too. */
  cite: job({
    args: mapping({
      question: QUESTION,
      by: v.array(TEXT) as Schema<readonly string[]>,
      level: v.optional(choice(['uf', 'municipio'])),
    }),
    async run({ question, by, level }, { lakeDir }) {
      const { indicator, subject, columns } = question
      const all = indicator || !columns ? by : [...by, columns]
      const citations = [await cite(indicator ?? subject, { lakeDir, by: all, where: whereOf(question) })]
      if (level) citations.push(await cite(level === 'uf' ? 'br.malha_ufs' : 'br.malha_municipios', { lakeDir }))
      return citations.flatMap(({ references }) => references.map(({ abnt, bibtex }) => ({ abnt, bibtex })))
    },
  }),

  /** The page sends the table that it shows, so the file cannot differ from it. */
  'export-table': job({
    args: mapping({
      ...{ names: v.array(ANY_TEXT), labels: numeric('integer', 0), rows: v.array(v.array(LABEL)) },
      format: choice(['xlsx', 'csv', 'csv-br']),
    }),
    run: ({ format, ...table }, place) => exported(smallTableSql(table), format, place, true),
  }),
}
