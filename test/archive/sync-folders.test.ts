// The sources that list their files, from a server that answers as theirs does to an audited lake. All data is generated.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { testWith } from '../support/outside.js'
import { ftpServer, httpServer, sendFile } from '../support/servers.js'
import { dbc, dbf, latin1, zipOf } from '../support/sources.js'
import { MARCH, mirrorOf } from '../support/syncs.js'
import { put, tempDir } from '../support/workspace.js'

const under = (root, files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, body]) => [path.startsWith('/') ? path : `${root}/${path}`, body]),
  )
const unstamped = (mirror) => mirror.files().map((path) => path.replace('@20240115', ''))

test('datasus', async () => {
  // A telling column of SIA, of SIM and of SINAN, so that it passes for any of them.
  const rows = (count) =>
    dbc('PA_QTDAPR:N3 CAUSABAS:C4 SEM_NOT:C6', ...Array.from({ length: count }, (_, at) => [String(at), '', '']))
  const server = await ftpServer(
    under('/dissemin/publicos', {
      'SIASUS/199407_200712/Dados/paap9412.DBC': rows(1),
      'SIASUS/200801_/Dados/PASP1805a.dbc': rows(1),
      'SIASUS/200801_/Dados/PASP1805b.dbc': rows(2),
      'SIASUS/200801_/Dados/PARJ1805_1.dbc': rows(1),
      'SIASUS/200801_/Dados/PARJ1805_2.dbc': rows(2),
      'SIASUS/200801_/Dados/ABOSP1805.dbc': rows(1),
      'SIASUS/200801_/Dados/ABSP1805.dbc': rows(1),
      'SIASUS/200801_/Dados/BIRJ2504_2.dbc': rows(1),
      'SIM/CID9/DORES/DORRR79.DBC': rows(2),
      'SIM/CID9/DORES/DORBR79.DBC': rows(2),
      'SIM/CID10/DOFET/DOFET20.dbc': rows(1),
      'SINAN/DADOS/FINAIS/DENGBR19.dbc': rows(1),
      'SINAN/DADOS/PRELIM/DENGBR20.dbc': rows(3),
      'SINAN/DOCS/Dicionário de dados.pdf': '%PDF-1.4',
      'IBGE/POPTCU/POPTBR25.zip': await zipOf({ 'POPTBR25.dbc': rows(1) }),
      '/territorio/tabelas/2024/11-base territorial_nov24.zip': await zipOf({ 'tb_uf.dbf': dbf('CO_UF:C2', ['35']) }),
      '/territorio/mapas/ac_mapas_2013.zip': await zipOf({ 'ac.map': 'x' }),
      '/territorio/conversoes/ac_cnv.zip': await zipOf({ 'ac.cnv': 'x' }),
    }),
  )
  const mirror = mirrorOf('datasus', server)
  const asked =
    `sia-pa sia-ab sia-abo sim-do-cid09 sim-dofet-cid10 sinan-deng sinan-documentacao base-populacional-ibge-popt
    base-territorial base-territorial-mapas base-territorial-conversao`.split(/\s+/)
  expect((await mirror.sync(asked)).warnings).toEqual([])
  expect(
    server.requests.filter(({ command, argument }) => command === 'CWD' && argument.endsWith('200801_/Dados')),
  ).toHaveLength(1)
  expect(unstamped(mirror)).toEqual([
    '_documentacao/sinan/dicionário de dados.pdf',
    'base-populacional-ibge-popt/2025/base-populacional-ibge-popt_2025-br.zip',
    'base-territorial-conversao/base-territorial-conversao_ac.zip',
    'base-territorial-mapas/2013/base-territorial-mapas_2013-ac.zip',
    'base-territorial/2024/base-territorial_11-base territorial_nov24.zip',
    'sia-ab/201805/sia-ab_201805-sp.dbc',
    'sia-abo/201805/sia-abo_201805-sp.dbc',
    'sia-pa/199412/sia-pa_199412-ap.dbc',
    ...['rj-1', 'rj-2', 'sp-a', 'sp-b'].map((part) => `sia-pa/201805/sia-pa_201805-${part}.dbc`),
    'sim-do-cid09/1979/sim-do-cid09_1979-br.dbc',
    'sim-do-cid09/1979/sim-do-cid09_1979-rr.dbc',
    'sim-dofet-cid10/2020/sim-dofet-cid10_2020.dbc',
    'sinan-deng/2019/sinan-deng_2019-br.dbc',
    'sinan-deng/2020/sinan-deng-preliminar_2020-br.dbc',
  ])
  mirror.throughToAudit()
  await mirror.expectNothingNew(asked)

  delete server.files['/dissemin/publicos/SINAN/DADOS/PRELIM/DENGBR20.dbc']
  server.files['/dissemin/publicos/SINAN/DADOS/FINAIS/DENGBR20.dbc'] = rows(2)
  await mirror.sync('sinan-deng')
  mirror.throughToAudit()
  const counts = `select (select count(*) from datasus_sinan_deng where ano = 2020 and not preliminar)::int as final,
    (select count(*) from datasus_sia_pa)::int as visits, (select count(*) from datasus_sim_do_cid09)::int as deaths`
  expect(mirror.query(counts)).toEqual([{ final: 2, visits: 7, deaths: 2 }])
  expect(mirror.files().filter((path) => path.startsWith('sinan-deng/2020'))).toHaveLength(2)
})

testWith('7zz')('pdet', async () => {
  const packed = (...lines) => {
    const dir = tempDir()
    put(dir, 'dados.txt', latin1(...lines))
    execFileSync('7zz', ['a', 'out.7z', 'dados.txt'], { cwd: dir })
    return readFileSync(join(dir, 'out.7z'))
  }
  const jobs = packed('Município;Tempo Emprego;Idade', '355030;10,5;30')
  const moves = packed('Município;Sexo;Idade', '355030;1;30')
  const server = await ftpServer(
    under('/pdet/microdados', {
      'RAIS/1990/SP1990.7z': jobs,
      'RAIS/1990/IGNORANDOS1990.7z': jobs,
      'RAIS/1990/ESTB1990.zip': await zipOf({ 'ESTB1990.txt': latin1('MUNICIPIO;ESTOQUE', '355030;4') }),
      'RAIS/2022/RAIS_VINC_PUB_MG_ES_RJ.7z': packed('Município;Tempo Emprego;Idade', '330455;10,5;30'),
      'RAIS/2022/RAIS_VINC_PUB_NI.7z': jobs,
      'RAIS/2022/RAIS_ESTAB_PUB.7z': moves,
      'RAIS/Layouts/vínculos/RAIS_vinculos_layout.pdf': '%PDF',
      'CAGED/2019/CAGEDEST_012019.7z': moves,
      'CAGED_AJUSTES/2002a2009/CAGEDEST_AJUSTES_2002.7z': moves,
      'CAGED_AJUSTES/2019/CAGEDEST_AJUSTES_122019.7z': moves,
      ...Object.fromEntries(
        ['MOV', 'FOR', 'EXC'].map((kind) => [`NOVO CAGED/2020/202004/CAGED${kind}202004.7z`, moves]),
      ),
      'NOVO CAGED/Legado/2020/202004/CAGEDMOV202004.7z': 'superseded',
    }),
  )
  const mirror = mirrorOf('pdet', server)
  expect((await mirror.sync('rais-vinculos --years 2022 --uf rj')).files).toMatchObject([{ uf: 'mgesrj' }])
  await mirror.sync()
  await mirror.sync('rais-vinculos-documentacao')
  expect(unstamped(mirror)).toEqual([
    '_documentacao/rais-vinculos/rais_vinculos_layout.pdf',
    ...['exc', 'for', 'mov'].map((kind) => `caged-2020-${kind}/2020/caged-2020-${kind}_202004.7z`),
    'caged-ajustes/2002/caged-ajustes_2002.7z',
    'caged-ajustes/2019/caged-ajustes_201912.7z',
    'caged/2019/caged_201901.7z',
    'rais-estabelecimentos/1990/rais-estabelecimentos_1990.zip',
    'rais-estabelecimentos/2022/rais-estabelecimentos_2022.7z',
    'rais-vinculos/1990/rais-vinculos_1990-sp.7z',
    'rais-vinculos/1990/rais-vinculos_1990.7z',
    'rais-vinculos/2022/rais-vinculos_2022-mgesrj.7z',
    'rais-vinculos/2022/rais-vinculos_2022-ni.7z',
  ])
  mirror.throughToAudit()
  await mirror.expectNothingNew()

  // An archive that is damaged on the server is kept, is not fetched in a loop, and fails only when it is converted.
  server.files['/pdet/microdados/CAGED/2019/CAGEDEST_022019.7z'] = moves.subarray(0, -20)
  await mirror.sync('caged')
  await mirror.expectNothingNew('caged')
  expect(mirror.build(1)).toContain('caged_201902@20240115.7z')
})

/** A public share: WebDAV behind the token as a user name, and downloads that must have no password. */
async function nextcloud(token, prefix, files) {
  const state = { emptyReplies: 0 }
  const properties = ({ length }) =>
    `<d:propstat><d:prop><d:getlastmodified>${MARCH.toUTCString()}</d:getlastmodified><d:getcontentlength>${length}</d:getcontentlength><d:getetag>&quot;e${length}&quot;</d:getetag></d:prop></d:propstat>`
  const server = await httpServer({
    '/': { status: 302, headers: { location: `/index.php/s/${token}` } },
    [`/index.php/s/${token}`]: '<html></html>',
    '*': (request, response) => {
      const download = files[request.url.replace(`/public.php/dav/files/${token}/${prefix}`, '')]
      if (download && !request.headers.authorization)
        return sendFile(request, response, { body: download, modified: MARCH })
      if (request.method !== 'PROPFIND' || request.headers.authorization !== `Basic ${btoa(`${token}:`)}`)
        return response.writeHead(401).end()
      if (state.emptyReplies-- > 0) return response.writeHead(207).end()
      const inside = Object.entries(files).flatMap(([path, body]) => {
        const [, name] = RegExp(`^${request.url}([^/]+/?)`).exec(`/public.php/webdav/${prefix}${path}`) ?? []
        return name
          ? `<d:response><d:href>${request.url}${name}</d:href>${name.endsWith('/') ? '' : properties(body)}</d:response>`
          : []
      })
      const own = `<d:response><d:href>${request.url}</d:href></d:response>`
      response
        .writeHead(207)
        .end(
          `<?xml version="1.0"?><d:multistatus xmlns:d="DAV:">${own}${[...new Set(inside)].join('')}</d:multistatus>`,
        )
    },
  })
  return { ...server, state }
}

test.each([
  ['its own share', 'YggdBLfdninEJX9', ''],
  ['the whole portal, under a new token', 'Novo123', 'Dados/Cadastros/CNPJ/'],
])('rfb-cnpj from %s', async (_, token, prefix) => {
  const companies = (part) =>
    zipOf({ 'K.EMPRECSV': latin1(`"0000000${part}";"EMPRESA GERADA";"2062";"49";"62200,00";"01";""`) })
  const files = { 'cnpj.tar.gz': Buffer.from('x') }
  for (const month of ['2024-01', '2024-02']) {
    for (let part = 0; part < 10; part++) files[`${month}/Empresas${part}.zip`] = await companies(part)
    files[`${month}/Paises.zip`] = await zipOf({ 'F.PAISCSV': latin1('"105";"BRASIL"') })
  }
  const server = await nextcloud(token, prefix, files)
  const mirror = mirrorOf('rfb-cnpj', server)
  server.state.emptyReplies = 2
  await mirror.sync('empresas paises')
  expect(mirror.files()).toEqual([
    ...Array.from({ length: 10 }, (_, part) => `empresas/empresas_${part}_2024-02@20240315.zip`),
    'paises/paises_2024-02@20240315.zip',
  ])
  await mirror.sync('empresas --years 2024 --months 1')
  mirror.throughToAudit()
  expect(
    mirror.query('select mes, sum(capital_social)::text as capital from rfb_cnpj_empresas group by mes order by mes'),
  ).toEqual([
    { mes: '01', capital: '622000.00' },
    { mes: '02', capital: '622000.00' },
  ])
  await mirror.expectNothingNew('empresas paises', ({ path }) => path.endsWith('.zip'))

  server.state.emptyReplies = 99
  expect((await mirror.sync('paises', 1)).datasets[0].error.message).toMatch(/came empty/)
})
