import { entries } from '../entry.js'

export const project = entries({
  'project.years': {
    en: 'a year, a range such as 2019-2021 or 2019-, or "last 3"',
    pt: 'um ano, um intervalo como 2019-2021 ou 2019-, ou "últimos 3"',
  },
  'project.state': {
    en: 'a state, such as sp',
    pt: 'uma UF, como sp',
  },
  'project.postgres-purpose': {
    en: 'Give a postgres:// address, or a variable that holds one.',
    pt: 'Informe um endereço postgres://, ou uma variável que o contenha.',
  },
  'project.source-purpose': {
    en: 'Name a source, as `lagoa sources` shows them.',
    pt: 'Informe uma fonte, das que `lagoa sources` mostra.',
  },
  'project.key-purpose': {
    en: 'Name the columns that tell one row from all others.',
    pt: 'Informe as colunas que distinguem uma linha de todas as outras.',
  },
  'project.later-version': {
    en: 'A file of a later version needs a later Lagoa.',
    pt: 'Um arquivo de versão posterior precisa de um Lagoa mais novo.',
  },
  'project.no-option': {
    en: '{sourceId} has no option {name}.',
    pt: '{sourceId} não tem a opção {name}.',
  },
  'project.query-needs-to': {
    en: 'A query needs "to", the folder of its Delta table.',
    pt: 'Uma consulta precisa de "to", a pasta da sua tabela Delta.',
  },
  'project.repeated-step': {
    en: 'Two steps of the project are called {name}.',
    pt: 'Duas etapas do projeto se chamam {name}.',
  },
  'project.repeated-step-hint': {
    en: 'Give one of them a "name" of its own.',
    pt: 'Dê um "name" próprio a uma delas.',
  },
  'project.no-step': {
    en: '{step} is to run after {name}, which is no step of the project.',
    pt: '{step} deve rodar depois de {name}, que não é uma etapa do projeto.',
  },
  'project.circle': {
    en: 'These steps wait for each other: {steps}.',
    pt: 'Estas etapas esperam umas pelas outras: {steps}.',
  },
  'project.is-pipeline': {
    en: '{path} is a pipeline, and not a project.',
    pt: '{path} é um pipeline, e não um projeto.',
  },
  'project.is-pipeline-hint': {
    en: 'Run it with `lagoa run`.',
    pt: 'Execute-o com `lagoa run`.',
  },
  'project.exists': {
    en: '{path} already exists, and was left as it is.',
    pt: '{path} já existe e foi mantido como está.',
  },
  'project.none': {
    en: 'There is no lagoa.yaml in {dir} or above it.',
    pt: 'Não há lagoa.yaml em {dir} nem nas pastas acima.',
  },
  'project.none-hint': {
    en: 'Start one with `lagoa init`, or give its path.',
    pt: 'Crie um com `lagoa init` ou informe o caminho dele.',
  },
  'project.needs-flag': {
    en: 'This command needs {flag}, or a lagoa.yaml in its folder.',
    pt: 'Este comando precisa de {flag}, ou de um lagoa.yaml na pasta.',
  },
  'project.choice-without-dataset': {
    en: 'Years and states need a dataset, as in: lagoa init datasus/sim-do-cid10 --years 2019-',
    pt: 'Anos e UFs precisam de um conjunto de dados, como em: lagoa init datasus/sim-do-cid10 --years 2019-',
  },
  'project.about-folders': {
    en: 'Folders, from this file. Commands that run here use them.',
    pt: 'Pastas, a partir deste arquivo. Os comandos executados aqui as usam.',
  },
  'project.about-sources': {
    en: 'What `lagoa update` downloads and converts. Years: 2021, 2019-2021, 2019- or last 3.',
    pt: 'O que `lagoa update` baixa e converte. Anos: 2021, 2019-2021, 2019- ou últimos 3.',
  },
  'project.about-pipelines': {
    en: 'Pipelines run after whatever they read.',
    pt: 'Os pipelines rodam depois daquilo que leem.',
  },
  'project.about-delta': {
    en: 'PostgreSQL tables to keep as Delta tables. Keep passwords in variables.',
    pt: 'Tabelas do PostgreSQL a manter como tabelas Delta. Guarde as senhas em variáveis.',
  },
  'project.about-marts': {
    en: 'Results to publish to PostgreSQL.',
    pt: 'Resultados a publicar no PostgreSQL.',
  },
  'project.about-views': {
    en: 'A database with every view, for R, Metabase, Power BI and dbt.',
    pt: 'Um banco com todas as views, para R, Metabase, Power BI e dbt.',
  },
  'update.nothing-listed': {
    en: 'The publisher lists no file for these years and states.',
    pt: 'O publicador não lista nenhum arquivo para esses anos e UFs.',
  },
  'update.accept-with': {
    en: 'If the publisher meant it, let it in with: {command}',
    pt: 'Se foi essa a intenção do publicador, aceite-o com: {command}',
  },
  'update.accepts-nothing': {
    en: 'Nothing was let in as {name}: no mart and no latest revision of a file has that name. Give the whole name, as the update printed it.',
    pt: 'Nada foi aceito como {name}: nenhum mart nem a última revisão de algum arquivo tem esse nome. Informe o nome inteiro, como a atualização o mostrou.',
  },
  'update.accept-mart': {
    en: 'Check that its source was not emptied or half loaded. If the result is right, publish it with: {command}',
    pt: 'Veja se a fonte não foi esvaziada ou carregada pela metade. Se o resultado está certo, publique-o com: {command}',
  },
  'update.run-alone': {
    en: 'Add that option to: {command}',
    pt: 'Acrescente essa opção a: {command}',
  },
  'update.references-failed': {
    en: 'the reference tables {datasets} of {sourceId} could not be fetched; the next update tries again',
    pt: 'não foi possível obter as tabelas de referência {datasets} de {sourceId}; a próxima atualização tenta de novo',
  },
  'update.to-download': {
    en: '{files, plural, =0 {nothing to download} one {# file to download, {bytes, number, bytes}} other {# files to download, {bytes, number, bytes}}}',
    pt: '{files, plural, =0 {nada a baixar} one {# arquivo a baixar, {bytes, number, bytes}} other {# arquivos a baixar, {bytes, number, bytes}}}',
  },
  'update.converted': {
    en: '{files, plural, =0 {nothing downloaded} one {# file downloaded ({bytes, number, bytes})} other {# files downloaded ({bytes, number, bytes})}}, {converted, plural, =0 {nothing converted} other {# converted}}',
    pt: '{files, plural, =0 {nada baixado} one {# arquivo baixado ({bytes, number, bytes})} other {# arquivos baixados ({bytes, number, bytes})}}, {converted, plural, =0 {nada convertido} one {# convertido} other {# convertidos}}',
  },
  'update.merged': {
    en: 'rows inserted: {inserted, number}; updated: {updated, number}; deleted: {deleted, number}',
    pt: 'linhas inseridas: {inserted, number}; atualizadas: {updated, number}; excluídas: {deleted, number}',
  },
  'update.written': {
    en: 'rows written: {written, number}; rejected: {rejected, number}',
    pt: 'linhas gravadas: {written, number}; rejeitadas: {rejected, number}',
  },
  'update.published': {
    en: 'rows published: {rows, number}; before: {rowsBefore, number}',
    pt: 'linhas publicadas: {rows, number}; antes: {rowsBefore, number}',
  },
  'update.views': {
    en: '{views, plural, one {# view} other {# views}}',
    pt: '{views, plural, one {# view} other {# views}}',
  },
  'update.audited': {
    en: '{parquets, plural, one {# Parquet} other {# Parquets}}, {rows, plural, one {# row} other {# rows}}',
    pt: '{parquets, plural, one {# Parquet} other {# Parquets}}, {rows, plural, =0 {0 linhas} one {# linha} other {# linhas}}',
  },
  'update.skipped': {
    en: 'not run, since it needs {steps}',
    pt: 'não executada, pois depende de {steps}',
  },
  'build.surplus': {
    en: 'the lake has {files, plural, one {# file} other {# files}} outside the years and states of the project; `lagoa update --prune` frees that space',
    pt: 'o lake tem {files, plural, one {# arquivo} other {# arquivos}} fora dos anos e UFs do projeto; `lagoa update --prune` libera esse espaço',
  },
  'report.project-started': {
    en: 'Wrote {path}. {isEmpty, select, true {Name your sources in it, then run} other {Run}} `{commandName} update`.',
    pt: '{path} foi criado. {isEmpty, select, true {Indique nele as suas fontes e execute} other {Execute}} `{commandName} update`.',
  },
  'report.after-steps': {
    en: 'after {steps}',
    pt: 'depois de {steps}',
  },
  'report.change': {
    en: '{kind, select, new {new} republished {republished} held_back {held back} withdrawn {withdrawn} other {removed}}',
    pt: '{kind, select, new {novo} republished {republicado} held_back {retido} withdrawn {retirado} other {removido}}',
  },
  'report.no-changes': {
    en: '{dryRun, select, true {The publishers have nothing new.} other {No file has changed.}}',
    pt: '{dryRun, select, true {Os publicadores não têm nada de novo.} other {Nenhum arquivo mudou.}}',
  },
  'report.views-written': {
    en: 'Wrote {views, plural, one {# view} other {# views}} to {out}.',
    pt: '{views, plural, one {# view gravada} other {# views gravadas}} em {out}.',
  },
  'heading.change': {
    en: 'change',
    pt: 'mudança',
  },
  'heading.rows-before': {
    en: 'rows before',
    pt: 'linhas antes',
  },
  'heading.rows-after': {
    en: 'rows after',
    pt: 'linhas depois',
  },
  'meter.waiting-for-update': {
    en: 'Another update of this lake is running. Waiting for it.',
    pt: 'Outra atualização deste lake está em andamento. Aguardando.',
  },
  'help.init': {
    en: 'start a project in this folder, by writing its lagoa.yaml',
    pt: 'inicia um projeto nesta pasta, criando o lagoa.yaml',
  },
  'help.update': {
    en: "bring the project's lake up to date, and tell what changed",
    pt: 'atualiza o lake do projeto e informa o que mudou',
  },
  'help.doctor': {
    en: "check this machine and, if asked, the publishers' portals",
    pt: 'verifica esta máquina e, se pedido, os portais dos publicadores',
  },
  'flag.init-datasets': {
    en: 'what the project is to download, such as datasus/sim-do-cid10',
    pt: 'o que o projeto vai baixar, como datasus/sim-do-cid10',
  },
  'flag.init-years': {
    en: 'such as 2021, 2019-2021, 2019- or "last 3"',
    pt: 'como 2021, 2019-2021, 2019- ou "últimos 3"',
  },
  'flag.init-raw': {
    en: 'the folder of raw files (default: "raw")',
    pt: 'a pasta dos arquivos brutos (padrão: "raw")',
  },
  'flag.init-lake': {
    en: 'the folder of the lake (default: "lake")',
    pt: 'a pasta do lake (padrão: "lake")',
  },
  'flag.project': {
    en: 'its lagoa.yaml or its folder (default: this folder, or the nearest above)',
    pt: 'o lagoa.yaml ou a pasta dele (padrão: esta pasta, ou a mais próxima acima)',
  },
  'flag.update-dry-run': {
    en: 'show the steps and what would be downloaded, and write nothing',
    pt: 'mostra as etapas e o que seria baixado, sem gravar nada',
  },
  'flag.update-check': {
    en: 'only ask the publishers, and exit 3 if they have something new',
    pt: 'apenas consulta os publicadores e sai com 3 se houver novidade',
  },
  'flag.update-prune': {
    en: 'remove from the lake the years and states that the project no longer asks for',
    pt: 'remove do lake os anos e UFs que o projeto deixou de pedir',
  },
  'flag.accept': {
    en: 'let in this revision or mart, which was held back for losing rows (repeatable)',
    pt: 'aceita esta revisão ou este mart, apesar da perda de linhas (pode repetir)',
  },
  'flag.update-raw': {
    en: "the folder of raw files (default: the project's)",
    pt: 'a pasta dos arquivos brutos (padrão: a do projeto)',
  },
  'flag.portals': {
    en: 'also try one dataset of each source, or every dataset of these',
    pt: 'testa também um conjunto de cada fonte, ou todos os conjuntos destas',
  },
  'flag.views-out': {
    en: 'write them to a DuckDB database',
    pt: 'grava-as em um banco DuckDB',
  },
  'flag.views-force': {
    en: 'write over a database that Lagoa did not write, or that was changed since',
    pt: 'sobrescreve um banco que o Lagoa não gravou, ou que foi alterado depois',
  },
  'doctor.system': {
    en: '{name}, {cores, plural, one {# core} other {# cores}}, {memory, number, bytes} of memory',
    pt: '{name}, {cores, plural, one {# núcleo} other {# núcleos}}, {memory, number, bytes} de memória',
  },
  'doctor.old-node': {
    en: 'Node {found} is older than {least}, which Lagoa needs.',
    pt: 'O Node {found} é anterior ao {least}, de que o Lagoa precisa.',
  },
  'doctor.loads': {
    en: 'loads',
    pt: 'carrega',
  },
  'doctor.installed': {
    en: 'installed',
    pt: 'instalado',
  },
  'doctor.own-seven-zip': {
    en: "Lagoa's own; an installed 7-Zip unpacks RAIS and CAGED sooner",
    pt: 'o do próprio Lagoa; com o 7-Zip instalado, RAIS e CAGED são extraídos mais depressa',
  },
  'doctor.no-polars': {
    en: "does not load here; only scanDataset, writePolars and one of the audit's readers need it",
    pt: 'não carrega aqui; só scanDataset, writePolars e um dos leitores da auditoria precisam dele',
  },
  'doctor.slow-zstd': {
    en: 'runs as WebAssembly, which is slower{isArm, select, true {} other {; on Windows, the Visual C++ runtime lets the native one load}}',
    pt: 'roda como WebAssembly, que é mais lento{isArm, select, true {} other {; no Windows, o runtime do Visual C++ permite carregar o nativo}}',
  },
  'doctor.folder': {
    en: '{path}{exists, select, true {} other { (to be made)}}: {free, number, bytes} free{ignoresCase, select, true {, ignores case} other {}}',
    pt: '{path}{exists, select, true {} other { (a criar)}}: {free, number, bytes} livres{ignoresCase, select, true {, não distingue maiúsculas} other {}}',
  },
  'doctor.synced': {
    en: '{facts}; a program that copies this folder to the cloud holds files open and may fill the account',
    pt: '{facts}; um programa que copia esta pasta para a nuvem mantém arquivos abertos e pode lotar a conta',
  },
  'doctor.no-links': {
    en: '{facts}; this disk has no hard links, which Delta tables need',
    pt: '{facts}; este disco não tem links físicos, de que as tabelas Delta precisam',
  },
  'doctor.little-space': {
    en: '{facts}; that is little for public data',
    pt: '{facts}; é pouco para dados públicos',
  },
  'doctor.round-trip': {
    en: 'a table was written and read back',
    pt: 'uma tabela foi gravada e lida de volta',
  },
  'doctor.wrong-sum': {
    en: 'A table that was written and read back gave a wrong sum.',
    pt: 'Uma tabela gravada e lida de volta deu uma soma errada.',
  },
  'doctor.project': {
    en: '{path}: {datasets, plural, one {# dataset} other {# datasets}}',
    pt: '{path}: {datasets, plural, one {# conjunto} other {# conjuntos}}',
  },
  'doctor.portal': {
    en: '{files, plural, one {# file} other {# files}}; {url} answers as expected',
    pt: '{files, plural, one {# arquivo} other {# arquivos}}; {url} responde como esperado',
  },
  'report.use': {
    en: '{kind, select, dataset {dataset} delta {Delta table} old_versions {earlier versions, which `delta vacuum` frees} state {records of builds, updates and pulls} raw {raw files} old_revisions {earlier revisions of raw files, kept for citing} other {unfinished downloads, which the next sync goes on with}}',
    pt: '{kind, select, dataset {conjunto} delta {tabela Delta} old_versions {versões anteriores, que `delta vacuum` libera} state {registros de builds, atualizações e pulls} raw {arquivos brutos} old_revisions {revisões anteriores de arquivos brutos, guardadas para citação} other {downloads incompletos, que o próximo sync continua}}',
  },
  'report.space': {
    en: '{bytes, number, bytes} in all{more, plural, =0 {} other {, with # smaller that {option_verbose} lists}}',
    pt: '{bytes, number, bytes} ao todo{more, plural, =0 {} one {, com # item menor que {option_verbose} lista} other {, com # itens menores que {option_verbose} lista}}',
  },
  'flag.clean-input': {
    en: "a raw archive, to show its space too (default: the project's)",
    pt: 'um acervo bruto, para mostrar também o espaço dele (padrão: o do projeto)',
  },
  'update.unchanged': {
    en: 'nothing has changed',
    pt: 'nada mudou',
  },
  'update.more-findings': {
    en: '{count, plural, one {# finding is} other {# findings are}} about the datasets that failed above.',
    pt: '{count, plural, one {# achado é} other {# achados são}} sobre os conjuntos que falharam acima.',
  },
})
