import { entries } from '../entry.js'

export const reportsAnswers = entries({
  'heading.variable': {
    en: 'variable',
    pt: 'variável',
  },
  'heading.from': {
    en: 'from',
    pt: 'origem',
  },
  'heading.measure': {
    en: 'measure',
    pt: 'medida',
  },
  'heading.name': {
    en: 'name',
    pt: 'nome',
  },
  'heading.kind': {
    en: 'kind',
    pt: 'tipo',
  },
  'heading.in-lake': {
    en: 'in the lake',
    pt: 'no lake',
  },
  'heading.year': {
    en: 'year',
    pt: 'ano',
  },
  'heading.months': {
    en: 'months',
    pt: 'meses',
  },
  'heading.states': {
    en: 'states',
    pt: 'UFs',
  },
  'report.unusable': {
    en: 'Cannot be used: {problem}',
    pt: 'Não pode ser usada: {problem}',
  },
  'report.indicator': {
    en: '{title}{per, plural, =1 {} other {, per #}}{hasIntervals, select, true {, with intervals of 95%} other {}}',
    pt: '{title}{per, plural, =1 {} other {, por #}}{hasIntervals, select, true {, com intervalos de 95%} other {}}',
  },
  'report.nothing-found': {
    en: 'Nothing has all those words. "{commandName} sources" lists the sources.',
    pt: 'Nada tem todas essas palavras. "{commandName} sources" lista as fontes.',
  },
  'report.kind': {
    en: '{kind, select, view {view} indicator {indicator} other {dataset}}',
    pt: '{kind, select, view {view} indicator {indicador} other {conjunto}}',
  },
  'report.after-search': {
    en: '"{commandName} describe NAME" says what one holds, and how to get it.',
    pt: '"{commandName} describe NOME" diz o que cada um contém, e como obtê-lo.',
  },
  'report.preliminary': {
    en: 'preliminary',
    pt: 'preliminar',
  },
  'report.all-states': {
    en: 'all',
    pt: 'todas',
  },
  'report.unknown-codes': {
    en: '(codes that no table knows: {codes})',
    pt: '(códigos que nenhuma tabela conhece: {codes})',
  },
  'report.related': {
    en: '{kind, select, dataset {With its codes decoded:} other {It reads}} {names}',
    pt: '{kind, select, dataset {Com os códigos traduzidos:} other {Lê}} {names}',
  },
  'report.not-in-lake': {
    en: 'The lake does not have it yet.',
    pt: 'O lake ainda não o tem.',
  },
  'report.pinned': {
    en: '{files, plural, one {# raw file is} other {# raw files are}} pinned in {path}',
    pt: '{files, plural, one {# arquivo bruto fixado} other {# arquivos brutos fixados}} em {path}',
  },
  'report.pin-offer': {
    en: '--pin FILE records the hashes of {files, plural, one {the # raw file} other {the # raw files}}.',
    pt: '--pin ARQUIVO registra os hashes {files, plural, one {do # arquivo bruto} other {dos # arquivos brutos}}.',
  },
  'report.ask': {
    en: '{files}: {option, select, period {of which year or month (such as 2025-12)?} edition {preliminary or final?} other {of which source?}}',
    pt: '{files}: {option, select, period {de que ano ou mês (como 2025-12)?} edition {preliminar ou final?} other {de que fonte?}}',
  },
  'report.placed': {
    en: '{dataset}: {names}',
    pt: '{dataset}: {names}',
  },
  'report.not-imported': {
    en: 'not imported: {names}: {question}',
    pt: 'não importado: {names}: {question}',
  },
  'report.unknown-names': {
    en: 'not imported, as no source has files of these names: {names}. "{commandName} ingest" takes any table',
    pt: 'não importado, pois nenhuma fonte tem arquivos com estes nomes: {names}. "{commandName} ingest" recebe qualquer tabela',
  },
  'report.ready-views': {
    en: 'Ready views: {views}. See one with: {command}',
    pt: 'Views prontas: {views}. Para conhecer uma: {command}',
  },
  'report.get-references': {
    en: 'For the names of their codes: {command}',
    pt: 'Para ter os nomes dos códigos: {command}',
  },
  'report.references-fetched': {
    en: 'Reference tables of {source}: {datasets}',
    pt: 'Tabelas de referência de {source}: {datasets}',
  },
  'report.references-failed': {
    en: 'The reference tables of {source} ({datasets}) could not be fetched, so the ready views lack some names. To see why, run: {command}',
    pt: 'Não foi possível baixar as tabelas de referência de {source} ({datasets}), e faltam alguns nomes nas views prontas. Para saber o motivo, rode: {command}',
  },
  'help.cnpj': {
    en: 'show a company with its branches and partners',
    pt: 'mostra uma empresa com suas filiais e seus sócios',
  },
  'flag.cnpj': {
    en: 'a CNPJ, or its first eight characters, with or without marks',
    pt: 'um CNPJ, ou seus oito primeiros caracteres, com ou sem pontuação',
  },
  'report.establishments': {
    en: '{count, plural, one {# establishment} other {# establishments}}',
    pt: '{count, plural, one {# estabelecimento} other {# estabelecimentos}}',
  },
  'report.partners': {
    en: '{count, plural, =0 {No partners} one {# partner} other {# partners}}',
    pt: '{count, plural, =0 {Nenhum sócio} one {# sócio} other {# sócios}}',
  },
})
