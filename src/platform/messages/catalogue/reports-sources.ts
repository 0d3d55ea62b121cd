import { entries } from '../entry.js'

export const reportsSources = entries({
  'meter.syncing': {
    en: '{dryRun, select, true {Comparing {sourceId} with} other {Syncing {sourceId} into}} {dir}',
    pt: '{dryRun, select, true {Comparando {sourceId} com} other {Sincronizando {sourceId} em}} {dir}',
  },
  'meter.downloading': { en: 'Downloading raw files', pt: 'Baixando arquivos brutos' },
  'meter.files': { en: '{done, number}/{total, number} files', pt: '{done, number}/{total, number} arquivos' },
  'meter.waiting': {
    en: 'Waiting for another sync of {datasetId}',
    pt: 'Aguardando outra sincronização de {datasetId}',
  },
  'meter.checking-files': { en: 'Checking {share}', pt: 'Conferindo {share}' },
  'report.downloaded': { en: 'downloaded', pt: 'baixado' },
  'report.unchanged': { en: 'unchanged', pt: 'sem mudança' },
  'report.to-download': { en: 'to-download', pt: 'a baixar' },
  'report.not-published': { en: 'not-published', pt: 'ainda não publicado' },
  'report.blocked': { en: 'blocked', pt: 'bloqueado' },
  'report.download-failed': { en: 'failed', pt: 'falhou' },
  'report.unsized': {
    en: '{bytes, number, bytes}, and {unsized, plural, one {# file} other {# files}} of unknown size',
    pt: '{bytes, number, bytes}, mais {unsized, plural, one {# arquivo} other {# arquivos}} de tamanho desconhecido',
  },
  'report.listing-of': { en: 'the listing of {datasetId}', pt: 'a listagem de {datasetId}' },
  'report.sync-again': { en: 'the same command fetches what is missing', pt: 'o mesmo comando baixa o que falta' },
  'report.awaited': { en: 'not published yet: {id} {slices}', pt: 'ainda não publicado: {id} {slices}' },
  'report.sync-title': {
    en: '{sourceId} sync{dryRun, select, true {, dry run} other {}} ({seconds, number, duration})',
    pt: '{sourceId} sync{dryRun, select, true {, simulação} other {}} ({seconds, number, duration})',
  },
  'report.query-it-with': { en: 'Query it with: {query}', pt: 'Consulte com: {query}' },
  'report.nothing-to-convert': { en: 'There is nothing to convert.', pt: 'Não há nada para converter.' },
  'meter.converting': { en: 'Converting {inputDir} into {lakeDir}', pt: 'Convertendo {inputDir} para {lakeDir}' },
  'report.open-ids': {
    en: 'These are examples: a dataset is {description}.',
    pt: 'Estes são exemplos: um conjunto é {description}.',
  },
  'report.datasets': {
    en: '{count, plural, one {# dataset} other {# datasets}}',
    pt: '{count, plural, one {# conjunto} other {# conjuntos}}',
  },
  'report.on-request': { en: '* fetched only when named', pt: '* só é baixado se pedido pelo nome' },
  'report.other-names': { en: 'Other names: {aliases}', pt: 'Outros nomes: {aliases}' },
  'report.loaded': {
    en: 'from {filesLoaded, plural, one {# file} other {# files}}; {filesSkipped, number} loaded before',
    pt: 'de {filesLoaded, plural, one {# arquivo} other {# arquivos}}; {filesSkipped, plural, one {# carregado} other {# carregados}} antes',
  },
  'report.any': { en: 'any', pt: 'qualquer' },
  'report.yes': { en: 'yes', pt: 'sim' },
  'report.no': { en: 'no', pt: 'não' },
  'report.of-plugin': {
    en: '{description} ({isBroken, select, true {broken } other {}}plug-in {plugin})',
    pt: '{description} (plug-in {plugin}{isBroken, select, true {, com defeito} other {}})',
  },
  'report.see-datasets': {
    en: "See a source's datasets with: {commandName} <source> list",
    pt: 'Veja os conjuntos de uma fonte com: {commandName} <fonte> list',
  },
  'report.built-in': {
    en: '{builtIn} is built in, with all its extras: there is nothing to install.',
    pt: '{builtIn} já vem no Lagoa, com todos os extras: não há o que instalar.',
  },
  'report.installed': {
    en: 'Installed {packageName} {version} as the source {sourceId}. Try: {commandName} {sourceId} list',
    pt: '{packageName} {version} foi instalado como a fonte {sourceId}. Experimente: {commandName} {sourceId} list',
  },
  'report.uninstalled': {
    en: 'Removed {packageName}. The raw files and the lake of {sourceId} are as they were.',
    pt: '{packageName} foi removido. Os arquivos brutos e o lake de {sourceId} continuam como estavam.',
  },
  'grid.converted': {
    en: '{count, plural, other {converted}}',
    pt: '{count, plural, one {convertido} other {convertidos}}',
  },
  'grid.downloaded': {
    en: '{count, plural, other {downloaded}}',
    pt: '{count, plural, one {baixado} other {baixados}}',
  },
  'grid.listed': { en: '{count, plural, other {listed}}', pt: '{count, plural, one {listado} other {listados}}' },
  'grid.out-of-date': {
    en: '{count, plural, other {out of date}}',
    pt: '{count, plural, one {desatualizado} other {desatualizados}}',
  },
  'grid.missing': { en: '{count, plural, other {missing}}', pt: '{count, plural, one {ausente} other {ausentes}}' },
  'grid.ignored': { en: '{count, plural, other {archived only}}', pt: '{count, plural, other {só no acervo}}' },
  'grid.excepted': {
    en: '{count, plural, other {excepted}}',
    pt: '{count, plural, one {dispensado} other {dispensados}}',
  },
  'grid.not-published': {
    en: '{count, plural, other {not published yet}}',
    pt: '{count, plural, one {ainda não publicado} other {ainda não publicados}}',
  },
  'grid.all': { en: 'all', pt: 'tudo' },
  'grid.no-period': { en: 'no period', pt: 'sem período' },
  'grid.span': { en: '{first} to {last}', pt: '{first} a {last}' },
  'grid.more': { en: 'and {more, number} more, which --json shows', pt: 'e mais {more, number}, que --json mostra' },
  'grid.listing-failed': { en: 'its last listing failed: {error}', pt: 'a última listagem falhou: {error}' },
  'grid.listed-at': { en: 'listed at {listedAt}', pt: 'listado em {listedAt}' },
  'grid.never-synced': { en: 'never synced', pt: 'nunca sincronizado' },
  'grid.no-files': { en: 'no files', pt: 'nenhum arquivo' },
  'grid.title': {
    en: '{sourceId}: raw files in {inputDir}, lake in {lakeDir}',
    pt: '{sourceId}: arquivos brutos em {inputDir}, lake em {lakeDir}',
  },
  'grid.empty': { en: 'Nothing has been synced.', pt: 'Nada foi sincronizado.' },
  'demo.marker': {
    en: 'The demo made this folder. Its data is generated.',
    pt: 'A demonstração criou esta pasta. Os dados dela são gerados.',
  },
  'demo.folder-taken': {
    en: '{dir} already exists, and the demo did not make it.',
    pt: '{dir} já existe e não foi criada pela demonstração.',
  },
  'demo.admissions': { en: 'admissions', pt: 'internacoes' },
  'demo.generated': {
    en: 'Generated {files} raw files in {dir}: admissions, deaths and population as DATASUS publishes them\nand companies as the Receita Federal does (zipped Latin-1 CSV). None of the data is real.\nOne file was published twice, three values are bad and one row is short.',
    pt: 'Foram gerados {files} arquivos brutos em {dir}: internações, óbitos e população como o DATASUS os publica\ne empresas como a Receita Federal as publica (CSV em Latin-1, compactado). Nenhum dado é real.\nUm arquivo foi publicado duas vezes, três valores são inválidos e uma linha está incompleta.',
  },
  'demo.select': {
    en: 'Keep the newest version of each file.',
    pt: 'Fique com a versão mais recente de cada arquivo.',
  },
  'demo.build': { en: 'Convert them to Parquet.', pt: 'Converta os arquivos para Parquet.' },
  'demo.audit': { en: 'Prove that the lake is whole.', pt: 'Prove que o lake está íntegro.' },
  'demo.query': { en: 'Ask it a question.', pt: 'Faça uma pergunta a ele.' },
  'demo.rejects': {
    en: 'See what did not fit. Nothing is lost uncounted.',
    pt: 'Veja o que não se encaixou. Nada se perde sem ser contado.',
  },
  'demo.try-list': { en: 'the datasets and their SQL names', pt: 'os conjuntos de dados e seus nomes em SQL' },
  'demo.try-query': {
    en: 'a query of your own; add --out FILE.csv to save it',
    pt: 'uma consulta sua; acrescente --out ARQUIVO.csv para salvá-la',
  },
  'demo.try-build': {
    en: 'a second build, which converts only what has changed',
    pt: 'uma segunda conversão, que só refaz o que mudou',
  },
  'demo.try-help': { en: 'every command', pt: 'todos os comandos' },
  'demo.try-page': { en: 'all this in your browser', pt: 'tudo isso no navegador' },
  'demo.try-next': { en: 'Try next:', pt: 'Experimente agora:' },
  'demo.table': {
    en: 'Make a table, with no SQL and no codes.',
    pt: 'Faça uma tabela, sem SQL e sem códigos.',
  },
  'demo.rate': {
    en: 'Work out a rate, with its interval. These deaths are generated too.',
    pt: 'Calcule uma taxa, com seu intervalo. Estes óbitos também são gerados.',
  },
})
