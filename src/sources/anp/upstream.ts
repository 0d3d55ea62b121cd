// The files of exploration and production that keep their names.
import { PRODUCTION } from './site.js'
import { each, type Snapshot } from './snapshots.js'

const ARCHIVE = 'arquivos-acervo-de-dados-tecnicos'
const LOCAL_CONTENT = 'fiscalizacao-de-conteudo-local/fiscalizacao'

export const UPSTREAM: readonly Snapshot[] = [
  {
    id: 'plataformas-operacao',
    description: { en: 'Platforms at work', pt: 'Plataformas em operação' },
    files: { 'plataformas-operacao': `${PRODUCTION}/lpo/dados-abertos-plataformas-operacao` },
  },
  {
    id: 'campos-producao',
    description: { en: 'Fields, their holders and their outlines', pt: 'Campos, seus concessionários e seus vértices' },
    prefix: 'campos-producao',
    files: {
      'campos-producao': `${PRODUCTION}/informacoes-sobre-campos/extracao-campo`,
      'campos-producao-devolvidos': `${PRODUCTION}/informacoes-sobre-campos/extracao-campo-devolvido`,
      'campos-producao-concessionarios': `${PRODUCTION}/informacoes-sobre-campos/extracao-campo-concessionarios`,
      'campos-producao-vertices': `${PRODUCTION}/informacoes-sobre-campos/extracao-vertices`,
    },
  },
  {
    id: 'situacao-pocos',
    description: { en: 'Register of wells', pt: 'Situação dos poços' },
    files: { 'situacao-pocos': `${PRODUCTION}/informacoes-sobre-pocos/situacao-pocos-1939-2026` },
  },
  {
    id: 'intervencoes-pocos',
    description: { en: 'Work done on wells', pt: 'Intervenções em poços' },
    prefix: 'intervencoes-pocos',
    isSeries: true,
    files: each('2013-2014 2015-2016 2017-2018 2019-2020 2021-2022 2023-2024 2025-2026', (span) => [
      `intervencoes-pocos-${span}`,
      `${PRODUCTION}/informacoes-sobre-pocos/intervencao_em_pocos_${span}`,
    ]),
  },
  {
    id: 'previsao-pat-pap',
    description: {
      en: 'Forecasts of work, investment and output',
      pt: 'Previsão de atividades, investimentos e produção',
    },
    prefix: 'previsao-pat-pap',
    files: each('previsao-atividade-bacia investimento-bacia investimento-atividade previsao-producao', (name) => [
      `previsao-pat-pap-${name.replace('previsao-', '')}`,
      `${PRODUCTION}/arquivos-previsao/${name}`,
    ]),
  },
  {
    id: 'atividades-investimentos',
    description: { en: 'Work and investment carried out', pt: 'Atividades e investimentos realizados' },
    prefix: 'atividades-investimentos',
    files: each('atividade-realizada investimento-realizado', (name) => [
      `atividades-investimentos-${name.split('-')[0]}`,
      `${PRODUCTION}/atividades-e-investimentos-realizados/${name}`,
    ]),
  },
  {
    id: 'fiscalizacao-conteudo-local',
    description: { en: 'Inspections of local content', pt: 'Fiscalização de conteúdo local' },
    prefix: 'fisc-cl',
    files: {
      ...each('r1-r6 r7-aditados', (name) => [`fisc-cl-exploracao-${name}`, `${LOCAL_CONTENT}-exploracao-${name}-1`]),
      ...each('mar terra r1-r4 r5-r6 r7', (name) => [
        `fisc-cl-desenv-${name}`,
        `${LOCAL_CONTENT}-desenvolvimento-${name}`,
      ]),
    },
  },
  {
    id: 'aditamento-conteudo-local',
    description: { en: 'Requests to amend clauses of local content', pt: 'Pedidos de aditamento de conteúdo local' },
    files: { 'aditamento-conteudo-local': 'arquivos-aditamento-conteudo-local/planilha-aditamento-conteudo-local' },
  },
  {
    id: 'acervo-dados-tecnicos',
    description: {
      en: 'Lists of surveys, studies and public wells',
      pt: 'Acervo de levantamentos, estudos e poços públicos',
    },
    prefix: 'adt',
    files: {
      ...each('programas-geofisicos dados-geoquimicos levantamentos-geoquimicos', (name) => [
        `adt-${name}`,
        `${ARCHIVE}/tabela-${name}`,
      ]),
      'adt-estudos': `${ARCHIVE}/tabela-de-estudos`,
      'adt-promar': `${ARCHIVE}/dados-tecnicos-maritimos-promar`,
      ...each('2019 2020 2021 2022 2023', (year) => [
        `adt-pocos-publicos-${year}`,
        `${ARCHIVE}/pocos-publicos-${year}`,
      ]),
      ...each('2019 2020 2021 2022 2023', (year) => [
        `adt-sismicos-publicos-${year}`,
        `${ARCHIVE}/sismicos-publicos-${year}`,
      ]),
    },
  },
  {
    id: 'pdi',
    description: {
      en: 'Spending on research and innovation',
      pt: 'Investimentos em pesquisa, desenvolvimento e inovação',
    },
    prefix: 'pdi',
    files: {
      'pdi-obrigacao': 'arquivos-pdi/obrigacaopdi',
      'pdi-prh': 'arquivos-pdi/investimentos-prh',
      'pdi-unidades-pesquisa': 'arquivos-pdi/dados-abertos-unidades-pesquisa-area-tema-subtema.xlsx',
      ...each('rt-3-2015 rt-5-2005', (rule) => [`pdi-projetos-${rule}`, `arquivos-pdi/projetos-${rule}`]),
    },
  },
]
