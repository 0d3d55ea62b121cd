// Monthly files that have the month's name somewhere in theirs, and are found by the links of a page.

import { posix } from 'node:path'
import type { ListingContext, RemoteFile } from '../../archive/index.js'
import { type Entry, msg } from '../../platform/index.js'
import { monthToken } from '../calendar.js'
import type { Dataset, Layer } from '../declared/form.js'
import { REPORT } from '../reports/layer.js'
import { stockBy } from '../views/apart.js'
import { FILES, linksOn } from './site.js'

const MONTHS = 'janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro'.split(' ')
const SHORT_MONTHS = MONTHS.map((name) => name.slice(0, 3))
const ANY_MONTH = new RegExp(SHORT_MONTHS.join('|'), 'g')

interface Linked extends Layer {
  readonly id: string
  readonly description: Entry
  readonly from: string
  readonly links: ReturnType<typeof linksOn>
  /** It has a folder for each year. */
  readonly folder: string
  /** Under `arquivos/`, by month, for files that the page cannot tell. */
  readonly known?: (year: number, month: number) => string | undefined
}

async function listed(
  { id, links, folder }: Linked,
  context: ListingContext,
  known: readonly RemoteFile[],
): Promise<RemoteFile[]> {
  const files = new Map<string, RemoteFile>()
  const inFolder = new RegExp(`/${folder}/(\\d{4})/[^/]+\\.(csv|xlsx)$`, 'i')
  for (const { href: url } of await links(context.portal)) {
    const [, year, extension = ''] = inFolder.exec(url.toLowerCase()) ?? []
    if (!year || known.some((file) => file.url === url)) continue
    // A file of several months, such as `maio-a-setembro`, goes by its last.
    const month = SHORT_MONTHS.indexOf(posix.basename(url).toLowerCase().match(ANY_MONTH)?.at(-1) ?? '') + 1
    const slice = { year: Number(year), month }
    const base = `${id}_${monthToken(slice)}`
    if (month === 0) context.warn(msg('anp.undated-link', { url: context.portal.shownAddress(url) }))
    else if (files.get(base)?.extension !== 'csv')
      files.set(base, { url, folder: id, base, extension, slice, signature: 'table' })
  }
  return [...known.filter(({ base }) => !files.has(base)), ...files.values()]
}

function byMonth(linked: Linked): Dataset {
  const { from, links, folder, known, ...dataset } = linked
  return {
    ...dataset,
    onRequest: true,
    files: [
      {
        every: 'month',
        from,
        signature: 'table',
        url({ year = 0, month = 0 }) {
          const path = known?.(year, month)
          return path && `${FILES}/${path}`
        },
      },
    ],
    list: (context, declared) => listed(linked, context, declared),
  }
}

const PIPELINES = 'arquivos-movimentacao-de-gas-natural-em-gasodutos-de-transporte'
const TANKS = 'arquivos-tancagem-do-abastecimento-nacional-de-combustiveis/dados-abertos'
const TANKS_OF_2022: Readonly<Record<number, string>> = { 8: 'v1', 9: '2022_09_01' }

const explorationLinks = linksOn('fase-exploracao')
const exploration = (id: string, folder: string, en: string, pt: string): Linked => ({
  id,
  description: { en: `${en}, as of each month`, pt: `${pt}, na posição de cada mês` },
  from: '2023-02',
  links: explorationLinks,
  apart: stockBy('ano', 'mes'),
  folder,
})

const LINKED: readonly Linked[] = [
  {
    id: 'movimentacao-gn',
    description: { en: 'Natural gas in pipelines, by day', pt: 'Movimentação diária de gás natural em gasodutos' },
    from: '2021-01',
    links: linksOn('dados-consolidados-movimentacao-de-gas-natural-em-gasodutos-de-transporte'),
    folder: PIPELINES,
    known(year, month) {
      const ending = { 2021: month <= 4 ? '-2021_rev1' : '-2021', 2022: '' }[year]
      return ending === undefined ? undefined : `${PIPELINES}/${year}/gn-${MONTHS[month - 1]}${ending}.csv`
    },
    ...REPORT,
    apart: [{ column: 'nome_da_variavel', per: [] }],
    read: { long: true, keepTotals: true },
    contract: { renames: { tipo_da_instalacao_do_gasoduto: 'tipo_da_instalacao_de_gasoduto' } },
  },
  {
    id: 'tancagem',
    description: { en: 'Storage tanks, as of each month', pt: 'Tancagem autorizada, na posição de cada mês' },
    from: '2022-06',
    links: linksOn('tancagem-do-abastecimento-nacional-de-combustiveis'),
    folder: TANKS,
    apart: stockBy('ano', 'mes'),
    known: (year, month) =>
      year === 2022 && TANKS_OF_2022[month]
        ? `${TANKS}/2022/tancagem_terminais_dados_abertos_${TANKS_OF_2022[month]}.csv`
        : undefined,
  },
  exploration('blocos-contrato', 'bsc', 'Blocks under contract', 'Blocos sob contrato'),
  exploration('declaracoes-comercialidade', 'dcfe', 'Finds declared commercial', 'Declarações de comercialidade'),
  exploration(
    'pads-andamento',
    'pads-andamento',
    'Appraisal plans under way',
    'Planos de avaliação de descobertas em andamento',
  ),
  exploration(
    'pads-concluidos',
    'pads-concluidos',
    'Finished appraisal plans',
    'Planos de avaliação de descobertas concluídos',
  ),
  {
    ...exploration('pocos-exploratorios', 'pocos-exploratorios', 'Exploration wells', 'Poços exploratórios'),
    contract: {
      renames: {
        data_da_notificacao_de_descoberta: 'data_1a_descoberta',
        data_da_1a_notificacao_de_descoberta: 'data_1a_descoberta',
      },
    },
  },
  exploration(
    'processos-sancionadores',
    'processos-sancionadores',
    'Penalty cases in exploration',
    'Processos sancionadores da fase de exploração',
  ),
  ...Object.entries({ 708: 2017, 815: 2020, 878: 2022 }).map(([number, year]) =>
    exploration(
      `prorrogacoes-${number}`,
      `ranp-${number}-${year}`,
      `Deadlines extended by resolution ${number}/${year}`,
      `Prazos prorrogados pela resolução ${number}/${year}`,
    ),
  ),
]

export const LINKED_MONTHS: readonly Dataset[] = LINKED.map(byMonth)
