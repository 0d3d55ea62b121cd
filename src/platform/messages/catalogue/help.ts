import { entries } from '../entry.js'

export const help = entries({
  'help.placeholder': {
    en: '{word}',
    pt: '{word, select, dir {pasta} file {arquivo} options {opções} command {comando} name {nome} size {tamanho} source {fonte} dataset {conjunto} datasets {conjuntos} column {coluna} columns {colunas} type {tipo} choice {escolha} names {nomes} character {caractere} mode {modo} mark {sinal} order {ordem} path {caminho} code {código} version {versão} package {pacote} day {dia} text {texto} kind {tipo} later {posterior} percent {porcentagem} list {lista} value {valor} seconds {segundos} glob {padrão} paths {caminhos} month {mês} words {palavras} variable {variável} filter {filtro} sources {fontes} project {projeto} folder {pasta} other {{word}}}',
  },
  'help.title-usage': { en: 'Usage:', pt: 'Uso:' },
  'help.title-arguments': { en: 'Arguments:', pt: 'Argumentos:' },
  'help.title-options': { en: 'Options:', pt: 'Opções:' },
  'help.title-commands': { en: 'Commands:', pt: 'Comandos:' },
  'help.choices': { en: 'choices: {choices}', pt: 'opções: {choices}' },
  'help.default': { en: 'default: {value}', pt: 'padrão: {value}' },
  'help.help': { en: 'display help for command', pt: 'mostra a ajuda do comando' },
  'help.lagoa': {
    en: 'Turns Brazilian public data into a Parquet lake that loses no row.',
    pt: 'Transforma dados públicos brasileiros em um lake de Parquet que não perde nenhuma linha.',
  },
  'help.demo': {
    en: 'try the whole road, offline, on generated files',
    pt: 'experimenta o caminho completo, sem internet, com arquivos gerados',
  },
  'help.lake': {
    en: 'select raw files, build the lake, audit it and look inside',
    pt: 'seleciona arquivos brutos, monta o lake, audita e mostra o que há nele',
  },
  'help.select': {
    en: 'make a view of the raw archive with only the current version of each file',
    pt: 'cria uma seleção do acervo só com a versão vigente de cada arquivo',
  },
  'help.build': {
    en: 'convert the raw files that are new or changed to Parquet',
    pt: 'converte para Parquet os arquivos brutos novos ou alterados',
  },
  'help.audit': {
    en: 'prove that the lake is complete and sound, and say how to repair it if not',
    pt: 'prova que o lake está completo e íntegro ou diz como repará-lo',
  },
  'help.check': {
    en: 'check datasets against the standard and independent readers, and Delta tables against their logs',
    pt: 'confere os conjuntos com a norma e com leitores independentes, e as tabelas Delta com seus logs',
  },
  'help.lake-list': {
    en: 'list the datasets and Delta tables with their alias, files, rows and size',
    pt: 'lista os conjuntos e as tabelas Delta, com apelido, arquivos, linhas e tamanho',
  },
  'help.views': {
    en: 'print the SQL that makes each dataset a view in your own DuckDB',
    pt: 'mostra o SQL que cria uma view de cada conjunto no seu próprio DuckDB',
  },
  'help.rejects': {
    en: 'show the rows that were rejected and the values that failed their cast',
    pt: 'mostra as linhas rejeitadas e os valores que falharam na conversão de tipo',
  },
  'help.diff': {
    en: 'show what changed between two revisions of a raw file',
    pt: 'mostra o que mudou entre duas revisões de um arquivo bruto',
  },
  'help.drop': {
    en: 'remove a dataset from the lake; rows from your own files are kept for undo',
    pt: 'remove um conjunto do lake; as linhas dos seus próprios arquivos ficam guardadas para desfazer',
  },
  'help.undo': {
    en: "take back a dataset's last ingest, pull or drop",
    pt: 'desfaz o último ingest, pull ou drop de um conjunto',
  },
  'help.clean': {
    en: 'free the rows that are kept for undo, and what interrupted runs left',
    pt: 'apaga as linhas guardadas para desfazer e as sobras de execuções interrompidas',
  },
  'help.ingest': {
    en: 'turn your own files into a typed dataset',
    pt: 'transforma os seus arquivos em um conjunto de dados tipado',
  },
  'help.schema': { en: 'suggest the types of a file', pt: 'sugere os tipos de um arquivo' },
  'help.infer': {
    en: 'detect how a file is written, and suggest a type for each column',
    pt: 'detecta como um arquivo foi escrito e sugere um tipo para cada coluna',
  },
  'help.run': {
    en: 'run a pipeline: source, schema cast, quality gate and lakehouse writer',
    pt: 'executa um pipeline: fonte, conversão de tipos, regras de qualidade e gravação no lake',
  },
  'help.query': {
    en: 'run SQL on the lake, where each dataset is a view',
    pt: 'executa SQL no lake, onde cada conjunto é uma view',
  },
  'help.worker': {
    en: 'convert files for builds that run with --queue, on any machine that shares their folders',
    pt: 'converte arquivos para um build com --queue, em qualquer máquina que acesse as mesmas pastas',
  },
  'help.ui': {
    en: 'download, tabulate and map in your browser',
    pt: 'baixa, tabula e mapeia no navegador',
  },
  'help.delta': {
    en: 'keep Delta tables equal to PostgreSQL, and look after them',
    pt: 'mantém tabelas Delta iguais ao PostgreSQL e cuida da manutenção delas',
  },
  'help.delta-sync': {
    en: 'merge a PostgreSQL table or query into a Delta table',
    pt: 'mescla uma tabela ou consulta do PostgreSQL em uma tabela Delta',
  },
  'help.verify': {
    en: 'compare every value of a Delta table with its source',
    pt: 'compara cada valor de uma tabela Delta com a fonte',
  },
  'help.history': { en: "list a table's versions", pt: 'lista as versões de uma tabela' },
  'help.optimize': { en: 'join small files', pt: 'junta arquivos pequenos' },
  'help.vacuum': {
    en: 'delete the files that only old versions need',
    pt: 'apaga os arquivos que só as versões antigas usam',
  },
  'help.mart': {
    en: 'serve aggregates of the lake from PostgreSQL',
    pt: 'disponibiliza agregados do lake no PostgreSQL',
  },
  'help.publish': {
    en: "replace a PostgreSQL table's rows with the result of a query on the lake",
    pt: 'troca as linhas de uma tabela do PostgreSQL pelo resultado de uma consulta ao lake',
  },
  'help.sources': { en: 'list the sources that can be downloaded', pt: 'lista as fontes que podem ser baixadas' },
  'help.install': { en: 'add a source from an npm package', pt: 'adiciona uma fonte a partir de um pacote npm' },
  'help.uninstall': { en: 'remove a source that was installed', pt: 'remove uma fonte que foi instalada' },
  'help.source-list': {
    en: 'list the datasets, with their coverage',
    pt: 'lista os conjuntos de dados e a cobertura de cada um',
  },
  'help.sync': {
    en: 'download what is new or has changed into the raw archive',
    pt: 'baixa para o acervo o que é novo ou mudou',
  },
  'help.convert': {
    en: "convert the current versions of this source's raw files to Parquet",
    pt: 'converte para Parquet as versões vigentes dos arquivos brutos desta fonte',
  },
  'help.pipeline': {
    en: 'download and convert: from nothing to tables that can be queried',
    pt: 'baixa e converte: do zero a tabelas prontas para consulta',
  },
  'help.load': {
    en: 'put the archived series into PostgreSQL, keeping revised values as history',
    pt: 'carrega no PostgreSQL as séries do acervo e guarda o histórico dos valores revisados',
  },
  'help.status': {
    en: 'show, by period and state, what is listed, downloaded, converted and out of date',
    pt: 'mostra, por período e UF, o que está listado, baixado, convertido e desatualizado',
  },
  'help.import': {
    en: "file and convert what you have downloaded, under the publishers' own names",
    pt: 'arquiva e converte o que você já baixou, com os nomes dados pelos órgãos',
  },
  'help.search': {
    en: 'find datasets, views and indicators by words',
    pt: 'procura conjuntos, views e indicadores por palavras',
  },
  'help.describe': {
    en: 'say what a view or a dataset holds, and what its columns mean',
    pt: 'diz o que uma view ou um conjunto contém, e o que significam as colunas',
  },
  'help.tab': {
    en: 'count or add up by categories, as TabNet does',
    pt: 'conta ou soma por categorias, como o TabNet',
  },
  'help.indicator': {
    en: 'compute a rate with its interval, or list the indicators',
    pt: 'calcula uma taxa com seu intervalo, ou lista os indicadores',
  },
  'help.cite': {
    en: 'give ABNT and BibTeX references, and a pin of the files',
    pt: 'dá referências em ABNT e BibTeX, e um pin dos arquivos',
  },
})
