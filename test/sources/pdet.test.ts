import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { testWith } from '../support/outside.js'
import { archiveOf, latin1, zipOf } from '../support/sources.js'
import { put, tempDir } from '../support/workspace.js'

const txt = (...lines) => zipOf({ 'GERADO.txt': latin1(...lines) })
const comt = (...lines) => zipOf({ 'GERADO.COMT': latin1(...lines) })

test('names give the year, the month and the region, or null where the publisher has none', async () => {
  const partitions = {
    'rais-vinculos/2025/rais-vinculos_2025-mgesrj@20260513.7z': { ano: 2025, regiao: 'mgesrj' },
    'rais-vinculos/RAIS-VINCULOS_2025-CENTRO_OESTE.7Z': { ano: 2025, regiao: 'centrooeste' },
    'rais-vinculos/2023/rais-vinculos_2023-ni.7z': { ano: 2023, regiao: 'ni' },
    'rais-vinculos/1990/rais-vinculos_1990-ac.7z': { ano: 1990, regiao: 'ac' },
    'rais-vinculos/1990/rais-vinculos_1990.7z': { ano: 1990, regiao: null },
    'rais-vinculos/1991/rais-vinculos_1991-ignorado.7z': { ano: 1991, regiao: null },
    'rais-estabelecimentos/2015/rais-estabelecimentos_2015.7z': { ano: 2015 },
    'caged/2019/caged_201901.7z': { ano: 2019, mes: '01' },
    'caged/caged_2019-02.7z': { ano: 2019, mes: '02' },
    'caged-ajustes/2002/caged-ajustes_2002.7z': { ano: 2002, mes: null },
    'caged-ajustes/2010/caged-ajustes_201003.7z': { ano: 2010, mes: '03' },
  }
  const ignored = {
    '_documentacao/caged/layout@20200101.xls': 'auxiliar',
    'rais-estabelecimentos/2015/rais-estabelecimentos_2015.zip': 'gemeo',
  }
  const unknown = ['caged/2019/caged_2019.7z', 'caged/caged_012019.7z', 'rais-vinculos/rais-vinculos_2025-leste.7z']
  const sorted = await archiveOf('pdet', [...Object.keys({ ...partitions, ...ignored }), ...unknown]).sort()
  expect(Object.fromEntries(Object.entries(sorted.inputs).map(([path, input]) => [path, input.partition]))).toEqual(
    partitions,
  )
  expect([sorted.ignored, sorted.unknown, sorted.warnings]).toEqual([ignored, unknown, []])
})

test('RAIS jobs of every era share their columns, whatever the order, separator and decimal mark', async () => {
  const archive = archiveOf('pdet', {
    'rais-vinculos/rais-vinculos_1985.zip': await txt(
      'Bairros SP;Grau Instrução 2005-1985;Vl Remun Média (SM);Sexo Trabalhador;Tempo Emprego;Tipo Estab;Tipo Estab;CBO Ocupação',
      '{ñ c;05;000002,50;01;  599,9;01;CNPJ  ;03410',
    ),
    'rais-vinculos/rais-vinculos_2018-sp.zip': await txt(
      'CBO Ocupação 2002;Escolaridade após 2005;Vl Remun Média Nom;Sexo Trabalhador;Tempo Emprego;Vl Rem Março CC;Ind Trab Intermitente;Ind Trab Parcial;Vl Salário Contratual;Idade',
      '010105;7;0000686,80;                  02;12,0;*******;1;9;9.973.858,20;n/d',
    ),
    'rais-vinculos/rais-vinculos_2023-ni.zip': await comt(
      '"Sexo - Código","CBO 2002 Ocupação - Código","CNAE 2.0 Classe - Código","CNAE 2.0 Subclasse - Codigo","Vl Rem Média Nom","Tempo Emprego","Tipo Estabelecimento - Nome","Vl Rem Março SC","Idade"',
      '-1,10105,1113,111301,2956.01,3.5,"CNPJ",1835.00,40',
      '9,-1,999,9999999,0.00,0.1,"CAEPF",,18',
    ),
  })
  expect(archive.build()).not.toMatch(/warn/i)
  const jobs = archive.query(`select *, vl_rem_media_nom::text as pay, vl_salario_contratual::text as contract,
    vl_rem_media_sm::text as wages, tempo_emprego::text as months, vl_rem_marco_sc::text as march
    from pdet_rais_vinculos order by ano, idade desc`)
  expect(jobs).toMatchObject([
    {
      ano: 1985,
      regiao: null,
      bairros_sp: null,
      escolaridade_apos_2005: '05',
      wages: '2.50',
      months: '599.90',
      tipo_estabelecimento: '01',
      tipo_estabelecimento_nome: 'CNPJ',
      cbo_ocupacao: '03410',
      cbo_2002_ocupacao: null,
    },
    {
      regiao: 'sp',
      cbo_2002_ocupacao: '010105',
      sexo: '02',
      pay: '686.80',
      march: null,
      contract: '9973858.20',
      ind_trabalho_intermitente: '1',
      ind_trabalho_parcial: '9',
      idade: null,
    },
    {
      regiao: 'ni',
      cbo_2002_ocupacao: '010105',
      cnae_2_0_classe: '01113',
      cnae_2_0_subclasse: '0111301',
      sexo: '-1',
      pay: '2956.01',
      march: '1835.00',
      idade: 40,
    },
    { cbo_2002_ocupacao: '-1', cnae_2_0_subclasse: '9999999', sexo: '9', tipo_estabelecimento_nome: 'CAEPF' },
  ])
})

test('RAIS establishments of the three namings share their columns', async () => {
  const archive = archiveOf('pdet', {
    'rais-estabelecimentos_2001.zip': await txt(
      'ESTOQUE;IND PAT;MUNICIPIO;REG ADM DF;TIPO ESTBL',
      '000012;1;530010;0001;1',
    ),
    'rais-estabelecimentos_2014.zip': await txt(
      'Qtd Vínculos Ativos;Ind Estab Participa PAT;Município;Regiões Adm DF;Tipo Estab;Tipo Estab',
      '  12;1;530010;0001;1;CNPJ',
    ),
    'rais-estabelecimentos_2025.zip': await comt(
      '"Qtd Vínculos Ativos","Ind Estab Participante PAT - Código","Município - Código","Região Adm DF - Código","Tipo Estabelecimento - Código"',
      '12,1,530010,0001,1',
    ),
  })
  expect(archive.build()).not.toMatch(/warn/i)
  const sql = `select qtd_vinculos_ativos, ind_estab_participante_pat, municipio, regiao_adm_df, tipo_estabelecimento
    from pdet_rais_estabelecimentos`
  expect(archive.query(sql).map(Object.values)).toEqual(Array(3).fill([12, '1', '530010', '0001', '1']))
})

test('old CAGED balances add up, and a row with too many fields is rejected and not shifted', async () => {
  const header = 'Admitidos/Desligados;Município;Qtd Hora Contrat;Salário Mensal;Saldo Mov;Sexo;Tipo Defic'
  const archive = archiveOf('pdet', {
    'caged_201206.zip': await txt(
      header,
      '01;110060;44;000998,00;000001;02;{ñ',
      '01;110060;44;000998,00;000001;02;0;0',
    ),
    'caged_201207.zip': await txt(header, '02;110060;44,00;998,00;-00001;02;{'),
    'caged-ajustes_2002.zip': await txt(`Competência Movimentação;${header}`, '200201;01;110060;44;998,00;01;02;0'),
  })
  expect(archive.build()).toMatch(/caged_201206\.zip.*reject|reject.*caged_201206\.zip/)
  const sql = 'select mes, qtd_hora_contrat, salario_mensal::text, saldo_mov, tipo_defic from'
  expect(archive.query(`${sql} pdet_caged union all ${sql} pdet_caged_ajustes order by 1`).map(Object.values)).toEqual([
    ['06', 44, '998.00', 1, null],
    ['07', 44, '998.00', -1, null],
    [null, 44, '998.00', 1, '0'],
  ])
})

test('Novo CAGED keeps the month of each row beside the month of its file', async () => {
  const header = '\ufeffcompetênciamov;região;município;saldomovimentação;horascontratuais;sexo;salário'
  const hire = (hours) => `202401;3;355030;1;${hours};3;,01`
  const utf8 = (...lines) => zipOf({ 'GERADO.txt': [header, ...lines].join('\n') })
  const archive = archiveOf('pdet', {
    'caged-2020-mov/2024/caged-2020-mov_202401.zip': await utf8(hire('44'), hire('44')),
    'caged-2020-for/2024/caged-2020-for_202406.zip': await utf8(hire('44,00')),
    'caged-2020-exc/2024/caged-2020-exc_202407.zip': await zipOf({
      'GERADO.txt': `${header};competênciaexc\n${hire('44,00')};202407`,
    }),
  })
  archive.build()
  const movements = ['mov', 'for', 'exc']
    .map((kind) => `select *, ${kind === 'exc' ? '-' : ''}saldomovimentacao as net from pdet_caged_2020_${kind}`)
    .join(' union all by name ')
  const sql = `select competenciamov, regiao, horascontratuais::text, salario::text, sum(net)::int,
    string_agg(mes, ' ' order by mes) from (${movements}) group by all`
  expect(archive.query(sql).map(Object.values)).toEqual([['202401', '3', '44.00', '0.01', 2, '01 01 06 07']])
})

test('a file that is another table is refused, and a renamed column is warned of', async () => {
  const archive = archiveOf('pdet', {
    'rais-vinculos_2015-ac.zip': await txt('Município;Qtd Vínculos Ativos', '120040;3'),
    'rais-vinculos_2026-sul.zip': await txt('Tempo Emprego;Gênero', '1,0;2'),
  })
  const printed = archive.build(1)
  expect(printed).toMatch(/rais-vinculos_2015-ac\.zip.*tempo_emprego/)
  expect(printed).toMatch(/rais-vinculos_2026-sul\.zip.*(genero|Gênero)/)
  expect(archive.query('select ano, genero from pdet_rais_vinculos')).toEqual([{ ano: 2026, genero: '2' }])
})

testWith('7zz')('a month that was published damaged is named and stops no other', () => {
  const dir = tempDir()
  const lines = Array.from({ length: 2000 }, (_, at) => `${110000 + at};01`)
  execFileSync('7zz', ['a', join(dir, 'month.7z'), put(dir, 'CAGEDEST.txt', latin1('Município;Sexo', ...lines))])
  const month = readFileSync(join(dir, 'month.7z'))
  const archive = archiveOf('pdet', {
    'caged_201309.7z': month,
    'caged_201310.7z': month.subarray(0, month.length / 2),
  })
  expect(archive.build(1)).toContain('caged_201310.7z')
  expect(archive.query('select mes, count(*)::int as n from pdet_caged group by 1')).toEqual([{ mes: '09', n: 2000 }])
})
