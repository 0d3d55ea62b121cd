// Each catalogue that builds its addresses must name its files as its converter knows them.
import { expect, test } from 'vitest'
import { listCurrent } from '../../lib/archive/raw/listing.js'
import { loadLakeConverter } from '../../lib/sources/registry.js'
import { httpServer, sendFile } from '../support/servers.js'
import { zipOf } from '../support/sources.js'
import { MARCH, mirrorOf } from '../support/syncs.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'
import { lagoa } from '../support/workspace.js'

async function contentOf(path) {
  const [, stem, extension] = /([^/]*?)(\.\w+)?$/.exec(path)
  const member = stem
    .replace('prestacao_de_contas_eleitorais_candidatos', 'receitas_candidatos')
    .replace(/^pmqc.*/, '$&_06')
  if (extension === '.zip') return zipOf({ [`DADOS/${member}.csv`]: 'A;B\n1;2\n' })
  if (extension === '.xlsx')
    return xlsxOf({
      1: sheetXml([
        ['A', 'B'],
        [1, 2],
      ]),
    })
  return extension === '.csv' ? 'A;B\n1;2\n' : '[{"A":1}]'
}

/** These ask a page for their addresses, or hold several tables in a file, and have tests of their own. */
const ELSEWHERE =
  /^(boletim-urna|ideb|movimentacao-gn|tancagem|blocos-|declaracoes-|pads-|pocos-|processos-|prorrogacoes-)/

test.each([
  ['anac', 29],
  ['anp', 153],
  ['comex', 32],
  ['cvm', 35],
  ['inep', 3],
  ['tse', 37],
])('every file of %s has its place in the lake', async (sourceId, count) => {
  const server = await httpServer({
    '*': async (request, response) =>
      sendFile(request, response, { body: await contentOf(request.url), modified: MARCH }),
  })
  const mirror = mirrorOf(sourceId, server)
  const ids = JSON.parse(lagoa([sourceId, 'list', '--json']).stdout).datasets.map(({ id }) => id)
  const years = sourceId === 'tse' ? '2024' : '2025'
  await mirror.sync([...ids.filter((id) => !ELSEWHERE.test(id)), '--years', years, '--months', '6'])
  const { datasets, ignored, unknown } = await (await loadLakeConverter(sourceId)).inventory(
    await listCurrent(mirror.dir),
  )
  const inputs = datasets.flatMap((plan) => plan.inputs)
  expect([ignored, unknown, inputs.filter(({ refusal }) => refusal)]).toEqual([[], [], []])
  expect([
    inputs.length,
    new Set(server.requests.map(({ url }) => url).filter((url) => !url.endsWith('/'))).size,
  ]).toEqual([count, count])
})
