import { entries } from '../entry.js'

export const helpFlags = entries({
  'flag.version': { en: 'output the version number', pt: 'mostra o número da versão' },
  'flag.queue-url': {
    en: 'postgres://user@host/database or redis://host:6379; PGPASSWORD or REDISCLI_AUTH can hold the password',
    pt: 'postgres://usuario@servidor/banco ou redis://servidor:6379; a senha pode ficar em PGPASSWORD ou REDISCLI_AUTH',
  },
  'flag.queue': {
    en: 'hand the files to `lagoa worker` through {url}',
    pt: 'entrega os arquivos ao `lagoa worker` por {url}',
  },
  'flag.raw-folder': {
    en: "the source's raw folder (default: that of lagoa.yaml, /data/{sourceId} or ~/data/raw/{sourceId})",
    pt: 'a pasta dos arquivos brutos da fonte (padrão: a do lagoa.yaml, /data/{sourceId} ou ~/data/raw/{sourceId})',
  },
  'flag.verbose': {
    en: 'show more detail, and the trace of an error',
    pt: 'mostra mais detalhes e o stack trace dos erros',
  },
  'flag.lake': {
    en: 'the lake (default: $QUANTILICA_LAKE_DIR, $QUANTILICA_DATA_DIR/lake, that of lagoa.yaml or ~/data/lake)',
    pt: 'o lake (padrão: $QUANTILICA_LAKE_DIR, $QUANTILICA_DATA_DIR/lake, o do lagoa.yaml ou ~/data/lake)',
  },
  'flag.postgres-url': {
    en: 'postgres://user@host:5432/database; PGPASSWORD can hold the password',
    pt: 'postgres://usuario@servidor:5432/banco; a senha pode ficar em PGPASSWORD',
  },
  'flag.json-result': { en: 'print the result as JSON', pt: 'mostra o resultado em JSON' },
  'flag.json-report': { en: 'print the report as JSON', pt: 'mostra o relatório em JSON' },
  'flag.json-summary': { en: 'print the summary as JSON', pt: 'mostra o resumo em JSON' },
  'flag.json-list': { en: 'print the list as JSON', pt: 'mostra a lista em JSON' },
  'flag.json-views': { en: 'print the views as JSON', pt: 'mostra as views em JSON' },
  'flag.json-files': { en: 'print every file as JSON', pt: 'mostra todos os arquivos em JSON' },
  'flag.json-file': {
    en: 'also write the report to a file, as JSON',
    pt: 'também grava o relatório em um arquivo, em JSON',
  },
  'flag.demo-dir': { en: 'where to put them (default: lagoa-demo)', pt: 'onde colocá-los (padrão: lagoa-demo)' },
  'flag.select-raw': {
    en: 'the raw archive, with a folder for each source',
    pt: 'o acervo, com uma pasta para cada fonte',
  },
  'flag.select-out': {
    en: 'the view: a new folder, or one that select made',
    pt: 'a seleção: uma pasta nova ou criada pelo select',
  },
  'flag.exclude': {
    en: 'files to leave out: a SHA-256 or a path from the raw root on each line',
    pt: 'arquivos a deixar de fora: em cada linha, um SHA-256 ou um caminho a partir da raiz do acervo',
  },
  'flag.mode': {
    en: 'the first way to try; each falls back to the next',
    pt: 'o primeiro modo a tentar; se um falhar, vale o seguinte',
  },
  'flag.select-ledger': {
    en: 'link content that a compact mirror holds once under each of its names',
    pt: 'cria um link para cada nome do conteúdo que um espelho compacto guarda uma só vez',
  },
  'flag.as-of': {
    en: 'the view as it was published by the end of this day, such as 2024-03-31',
    pt: 'a seleção tal como estava publicada ao fim deste dia, como 2024-03-31',
  },
  'flag.pin': {
    en: "write the paths and hashes of the view's files, for a study to cite",
    pt: 'grava os caminhos e hashes dos arquivos da seleção, para citar em um estudo',
  },
  'flag.pin-force': {
    en: 'let --pin overwrite a file that is not a pin',
    pt: 'deixa --pin sobrescrever um arquivo que não é um pin',
  },
  'flag.from-pin': { en: 'restore exactly the view of a pin', pt: 'restaura exatamente a seleção de um pin' },
  'flag.build-input': {
    en: 'a raw archive or its view, with a folder for each source',
    pt: 'um acervo ou a seleção dele, com uma pasta para cada fonte',
  },
  'flag.sources': { en: 'only these sources, with commas between them', pt: 'só estas fontes, separadas por vírgulas' },
  'flag.retry-errors': {
    en: 'run again the tasks that failed in the latest run',
    pt: 'repete as tarefas que falharam na última execução',
  },
  'flag.workers': {
    en: 'processes at a time (default: one for each core, as far as memory allows)',
    pt: 'processos simultâneos (padrão: um por núcleo, até onde a memória permitir)',
  },
  'flag.process-threads': {
    en: 'threads of each process (default: its share of the cores)',
    pt: 'threads de cada processo (padrão: os núcleos divididos entre os processos)',
  },
  'flag.process-memory': {
    en: 'the most that each process should use (default: 600MB)',
    pt: 'o máximo que cada processo deve usar (padrão: 600MB)',
  },
  'flag.profile': {
    en: 'batch is 6 workers of 14GB; monolithic, 1 of 64GB',
    pt: '"batch" são 6 processos de 14GB; "monolithic", 1 de 64GB',
  },
  'flag.scratch': {
    en: "for temporary files (default: the system's)",
    pt: 'para arquivos temporários (padrão: a pasta do sistema)',
  },
  'flag.allow-sleep': {
    en: 'let the machine sleep meanwhile',
    pt: 'deixa o computador entrar em suspensão durante o trabalho',
  },
  'flag.datasets': {
    en: 'only these datasets; repeat it or use commas',
    pt: 'só estes conjuntos; repita a opção ou use vírgulas',
  },
  'flag.build-force': {
    en: "convert even what is fresh, another tool's dataset, or a revision that lost over half",
    pt: 'converte mesmo o que está em dia, um conjunto de outra ferramenta ou uma revisão que perdeu mais da metade',
  },
  'flag.prune': {
    en: 'remove what came from raw files that the input no longer has, later revisions included',
    pt: 'remove o que veio de arquivos brutos que não estão mais na entrada, inclusive revisões posteriores',
  },
  'flag.rehash': {
    en: 'hash every raw file instead of trusting its manifest',
    pt: 'calcula o hash de cada arquivo bruto em vez de confiar no manifesto',
  },
  'flag.trust-names': {
    en: 'convert a file whose columns, state or period contradict its name',
    pt: 'converte um arquivo cujas colunas, UF ou período contradizem o nome',
  },
  'flag.no-disk-check': {
    en: 'start even if the estimated output does not fit',
    pt: 'começa mesmo que a saída estimada não caiba no disco',
  },
  'flag.audit-input': {
    en: 'the view to check origins and coverage against',
    pt: 'a seleção usada para conferir origens e cobertura',
  },
  'flag.audit-ledger': {
    en: "check origins against the archive's register too (JSON Lines or CSV)",
    pt: 'confere as origens também com o ledger do acervo (JSON Lines ou CSV)',
  },
  'flag.audit-exceptions': {
    en: 'raw files that may lack a Parquet or be missing: a path or a pattern on each line',
    pt: 'arquivos brutos que podem faltar ou ficar sem Parquet: um caminho ou padrão em cada linha',
  },
  'flag.no-readers': {
    en: 'skip the slowest step, reading each dataset with independent readers',
    pt: 'pula a etapa mais lenta, a leitura de cada conjunto com leitores independentes',
  },
  'flag.no-integrity': { en: "read only each Parquet's footer", pt: 'lê só o rodapé de cada Parquet' },
  'flag.all-pages': {
    en: 'check every page of every Parquet, not one column of its last row group',
    pt: 'confere todas as páginas de cada Parquet, e não só uma coluna do último grupo de linhas',
  },
  'flag.audit-workers': {
    en: 'threads that read footers and hash files (default: one for each core)',
    pt: 'threads que leem rodapés e calculam hashes (padrão: uma por núcleo)',
  },
  'flag.check-names': {
    en: 'folders of datasets or lakes, or names such as comex/exp (default: the whole lake)',
    pt: 'pastas de conjuntos ou de lakes, ou nomes como comex/exp (padrão: o lake inteiro)',
  },
  'flag.only-dataset': { en: 'only this source or source/dataset', pt: 'só esta fonte ou fonte/conjunto' },
  'flag.rejects-file': {
    en: 'only raw files whose name holds this text',
    pt: 'só os arquivos brutos cujo nome contém este texto',
  },
  'flag.rejects-column': { en: 'only the failed values of this column', pt: 'só os valores com falha desta coluna' },
  'flag.rejects-limit': { en: 'examples to show for each dataset', pt: 'exemplos a mostrar de cada conjunto' },
  'flag.diff-earlier': {
    en: 'the earlier revision; or, alone, one to compare with the one before it',
    pt: 'a revisão anterior; ou, sozinha, uma revisão a comparar com a que a precede',
  },
  'flag.diff-later': { en: 'the later revision', pt: 'a revisão posterior' },
  'flag.diff-key': {
    en: 'the columns that tell rows apart, to find changed values',
    pt: 'as colunas que distinguem as linhas, para achar valores alterados',
  },
  'flag.diff-limit': { en: 'examples of each kind (default: 10)', pt: 'exemplos de cada tipo (padrão: 10)' },
  'flag.redo': { en: 'take back the last undo instead', pt: 'refaz o que foi desfeito por último' },
  'flag.keep-undo': {
    en: 'remove only what interrupted runs left',
    pt: 'remove só as sobras de execuções interrompidas',
  },
  'flag.clean-dry-run': {
    en: 'show what is kept, and free nothing',
    pt: 'mostra o que está guardado, sem liberar nada',
  },
  'flag.ingest-files': {
    en: 'text, spreadsheets, JSON, DBF, Parquet or vector data, packed or not',
    pt: 'texto, planilhas, JSON, DBF, Parquet ou dados vetoriais, compactados ou não',
  },
  'flag.ingest-to': {
    en: "the dataset (default: bronze/ and the file's name)",
    pt: 'o conjunto (padrão: bronze/ e o nome do arquivo)',
  },
  'flag.schema': {
    en: 'the types and order to apply, as `schema infer --json` prints them',
    pt: 'os tipos e a ordem a aplicar, como `schema infer --json` os mostra',
  },
  'flag.type': {
    en: 'the type of one column, such as cep=TEXT or "valor=DECIMAL(12,2)" (repeatable)',
    pt: 'o tipo de uma coluna, como cep=TEXT ou "valor=DECIMAL(12,2)" (pode repetir)',
  },
  'flag.partition-by': {
    en: 'split the dataset by the values of this column (repeatable)',
    pt: 'particiona o conjunto pelos valores desta coluna (pode repetir)',
  },
  'flag.replace': {
    en: "start over: the dataset's rows and saved schema give way to this run's",
    pt: 'recomeça: as linhas e o esquema salvo do conjunto dão lugar aos desta execução',
  },
  'flag.same-name': {
    en: 'for a file with the name or the rows of an earlier one',
    pt: 'para um arquivo com o nome ou as linhas de um anterior',
  },
  'flag.ingest-force': {
    en: 'convert even what has not changed, and accept a revision that is older or much smaller',
    pt: 'converte mesmo o que não mudou e aceita uma revisão mais antiga ou muito menor',
  },
  'flag.ingest-dry-run': {
    en: 'show what would be written, and write nothing',
    pt: 'mostra o que seria gravado, sem gravar nada',
  },
  'flag.sheet': { en: 'only this sheet of a workbook (repeatable)', pt: 'só esta aba da planilha (pode repetir)' },
  'flag.member': {
    en: 'only these members of an archive (repeatable)',
    pt: 'só estes itens do arquivo compactado (pode repetir)',
  },
  'flag.header-row': {
    en: "the header's line or row, from 1; 0 if there is none",
    pt: 'a linha do cabeçalho, a partir de 1; 0 se não houver',
  },
  'flag.header-rows': { en: 'how many lines or rows the header spans', pt: 'quantas linhas o cabeçalho ocupa' },
  'flag.last-row': {
    en: 'the last line or row of data; what follows is dropped and counted',
    pt: 'a última linha de dados; o que vem depois é descartado e contado',
  },
  'flag.columns': {
    en: 'the names of a file that has no header, with commas between them',
    pt: 'os nomes das colunas de um arquivo sem cabeçalho, separados por vírgulas',
  },
  'flag.separator': {
    en: 'the separator of a text file, or "tab"',
    pt: 'o separador de um arquivo de texto, ou "tab"',
  },
  'flag.encoding': { en: 'utf-8, windows-1252, cp850 or mac-roman', pt: 'utf-8, windows-1252, cp850 ou mac-roman' },
  'flag.quoting': { en: 'what quotes mean in a text file', pt: 'o que as aspas significam em um arquivo de texto' },
  'flag.trust-quotes': {
    en: 'accept quoted line breaks that also read as separate rows',
    pt: 'aceita quebras de linha entre aspas que também poderiam ser linhas separadas',
  },
  'flag.decimal-mark': { en: 'the mark before a fraction', pt: 'o separador decimal' },
  'flag.date-order': { en: 'whether the day or the month comes first', pt: 'se vem primeiro o dia ou o mês' },
  'flag.json-path': {
    en: 'the key of a JSON file that holds its records',
    pt: 'a chave do arquivo JSON que contém os registros',
  },
  'flag.layout': { en: 'the layout of a fixed-width file', pt: 'o layout de um arquivo de largura fixa' },
  'flag.crs': {
    en: 'the coordinate system of vector data, such as EPSG:31983',
    pt: 'o sistema de coordenadas dos dados vetoriais, como EPSG:31983',
  },
  'flag.threads': { en: 'threads that encode', pt: 'threads de codificação' },
  'flag.memory': { en: 'the most memory to use (default: 600MB)', pt: 'o máximo de memória a usar (padrão: 600MB)' },
  'flag.read-scratch': {
    en: 'where containers that cannot be streamed are unpacked',
    pt: 'onde extrair os arquivos compactados que não podem ser lidos em fluxo',
  },
  'flag.infer-files': { en: 'tables, packed or not', pt: 'tabelas, compactadas ou não' },
  'flag.full': { en: 'read every row, and not only a sample', pt: 'lê todas as linhas, e não só uma amostra' },
  'flag.pipeline-file': { en: 'a YAML file', pt: 'um arquivo YAML' },
  'flag.run-scratch': {
    en: 'where downloads and unpacked files are kept meanwhile',
    pt: 'onde ficam, durante a execução, os arquivos baixados e extraídos',
  },
  'flag.sql': { en: 'DuckDB SQL; SHOW TABLES lists the views', pt: 'SQL do DuckDB; SHOW TABLES lista as views' },
  'flag.delta': {
    en: 'a Delta table as a view, at a version or a time (UTC by default)',
    pt: 'uma tabela Delta como view, em uma versão ou um instante (UTC por padrão)',
  },
  'flag.format': {
    en: "default: table, or the extension of --out's file",
    pt: 'padrão: "table" ou a extensão do arquivo de --out',
  },
  'flag.query-json': { en: 'the same as --format json', pt: 'o mesmo que --format json' },
  'flag.query-out': {
    en: 'write the result to a file, whole or not at all',
    pt: 'grava o resultado em um arquivo: ou tudo, ou nada',
  },
  'flag.query-force': {
    en: 'let --out overwrite a file that Lagoa did not write, or that was changed since',
    pt: 'deixa --out sobrescrever um arquivo que o Lagoa não gravou ou que foi alterado depois',
  },
  'flag.no-formula-guard': {
    en: "in CSV, do not put ' before text that a spreadsheet would take for a formula",
    pt: "em CSV, não põe ' antes de texto que uma planilha tomaria por fórmula",
  },
  'flag.ui-dir': {
    en: 'the folder of pipelines and their files (default: the current one)',
    pt: 'a pasta dos pipelines e dos arquivos deles (padrão: a atual)',
  },
  'flag.ui-input': {
    en: 'the raw files that the audit checks the lake against',
    pt: 'os arquivos brutos com que a auditoria confere o lake',
  },
  'flag.port': { en: 'on 127.0.0.1 (default: a free one)', pt: 'em 127.0.0.1 (padrão: uma porta livre)' },
  'flag.delta-threads': { en: 'threads that read and write files', pt: 'threads que leem e gravam arquivos' },
  'flag.delta-memory': { en: 'the most memory to use (default: 1GB)', pt: 'o máximo de memória a usar (padrão: 1GB)' },
  'flag.delta-scratch': { en: 'where rows wait meanwhile', pt: 'onde as linhas ficam durante a execução' },
  'flag.source-table': { en: 'a table or a view', pt: 'uma tabela ou view' },
  'flag.source-query': { en: 'a SELECT, in place of --table', pt: 'um SELECT, no lugar de --table' },
  'flag.delta-key': {
    en: 'the column, or columns, that tell rows apart',
    pt: 'a coluna ou as colunas que distinguem as linhas',
  },
  'flag.delta-to': {
    en: 'the Delta table (default with --table: <lake>/_delta/bronze/<table>)',
    pt: 'a tabela Delta (padrão com --table: <lake>/_delta/bronze/<tabela>)',
  },
  'flag.delta-dir': { en: 'the Delta table', pt: 'a tabela Delta' },
  'flag.delta-partition-by': { en: 'the folders of a new table', pt: 'as pastas de uma tabela nova' },
  'flag.delete-missing': {
    en: 'remove the rows that are gone from the source',
    pt: 'remove as linhas que sumiram da fonte',
  },
  'flag.max-delete': {
    en: 'the most of the table that may be removed (default: 50)',
    pt: 'quanto da tabela pode ser removido, no máximo (padrão: 50)',
  },
  'flag.delta-adopt': {
    en: 'take over a table that something else filled, as when the source has moved',
    pt: 'assume uma tabela preenchida de outro modo, como quando a fonte mudou de lugar',
  },
  'flag.delta-dry-run': { en: 'count the changes, and commit nothing', pt: 'conta as mudanças, sem fazer commit' },
  'flag.history-limit': { en: 'only the latest', pt: 'só as mais recentes' },
  'flag.target-size': { en: 'the size to aim at (default: 64MB)', pt: 'o tamanho desejado (padrão: 64MB)' },
  'flag.retain-hours': {
    en: "keep versions this recent (default: the table's own, or 168)",
    pt: 'mantém as versões destas últimas horas (padrão: o da tabela, ou 168)',
  },
  'flag.vacuum-force': { en: "allow less than the table's retention", pt: 'permite menos que a retenção da tabela' },
  'flag.vacuum-dry-run': { en: 'list the files, and delete nothing', pt: 'lista os arquivos, sem apagar nada' },
  'flag.mart-query': { en: 'as for the query command', pt: 'como no comando query' },
  'flag.mart-table': {
    en: 'table or schema.table; it is created if need be',
    pt: 'tabela ou esquema.tabela; é criada se não existir',
  },
  'flag.mart-adopt': {
    en: 'replace the rows of a table that Lagoa did not publish',
    pt: 'troca as linhas de uma tabela que o Lagoa não publicou',
  },
  'flag.max-rows': {
    en: 'refuse a larger result as microdata (default: 1000000)',
    pt: 'recusa um resultado maior, por se tratar de microdados (padrão: 1000000)',
  },
  'flag.package': {
    en: 'npm:<name>, a tarball, a folder or a git address',
    pt: 'npm:<nome>, um tarball, uma pasta ou um endereço git',
  },
  'flag.extra': {
    en: 'accepted for scripts written for the standard; nothing is optional',
    pt: 'aceita por causa de scripts escritos para a norma; nada é opcional',
  },
  'flag.installed-name': { en: 'its package or its id', pt: 'o pacote ou o id dela' },
  'flag.sync-datasets': {
    en: 'ids or aliases, as `list` shows them (default: all but those on request)',
    pt: 'ids ou apelidos, como `list` os mostra (padrão: todos, menos os sob demanda)',
  },
  'flag.years': { en: 'only these years: 2019-2021,2023', pt: 'só estes anos: 2019-2021,2023' },
  'flag.months': { en: 'only these months: 1-3,12', pt: 'só estes meses: 1-3,12' },
  'flag.uf': { en: 'only these states: sp,rj', pt: 'só estas UFs: sp,rj' },
  'flag.sync-dry-run': {
    en: 'list the files and bytes to download, and write nothing',
    pt: 'lista os arquivos e bytes a baixar, sem gravar nada',
  },
  'flag.base-url': {
    en: "a mirror's scheme, host and port, in place of the publisher's",
    pt: 'o protocolo, o servidor e a porta de um espelho, no lugar dos do órgão',
  },
  'flag.header': {
    en: 'send this header too; repeat it for more',
    pt: 'envia também este cabeçalho; repita para enviar outros',
  },
  'flag.ca-file': { en: 'trust these certificates too', pt: 'confia também nestes certificados' },
  'flag.timeout': {
    en: 'how long a server may stay silent (default: 90)',
    pt: 'por quanto tempo um servidor pode ficar sem responder (padrão: 90)',
  },
  'flag.attempts': {
    en: 'tries for each request, not counting those that bring new bytes (default: 5)',
    pt: 'tentativas por requisição, sem contar as que trazem bytes novos (padrão: 5)',
  },
  'flag.sync-workers': {
    en: "files at a time, within each server's own limit (default: 4)",
    pt: 'arquivos simultâneos, dentro do limite de cada servidor (padrão: 4)',
  },
  'flag.sync-force': { en: 'download even what seems unchanged', pt: 'baixa mesmo o que parece inalterado' },
  'flag.convert-datasets': { en: 'as --dataset', pt: 'como em --dataset' },
  'flag.only-these': { en: 'only these', pt: 'só estes' },
  'flag.load-schema': {
    en: "where the tables are kept (default: the connection's own)",
    pt: 'onde ficam as tabelas (padrão: o esquema da conexão)',
  },
  'flag.status-exceptions': {
    en: 'files known never to come, as for the audit',
    pt: 'arquivos que sabidamente nunca virão, como na auditoria',
  },
  'flag.long': {
    en: 'turn a column for each year or month into rows',
    pt: 'transforma em linhas as colunas de cada ano ou mês',
  },
  'flag.hidden-sheets': {
    en: "whether to read a workbook's hidden sheets",
    pt: 'se as abas ocultas de uma planilha são lidas ou ignoradas',
  },
  'flag.merged-numbers': {
    en: 'whether a number merged over rows is in each (codes) or in the first (amounts)',
    pt: 'se um número mesclado fica em todas as linhas (codes) ou só na primeira (amounts)',
  },
  'flag.drop-totals': {
    en: 'also leave out the totals that do not add up',
    pt: 'descarta também os totais que não batem com a soma',
  },
  'flag.keep-totals': {
    en: 'keep the rows and sheets that add others up',
    pt: 'mantém as linhas e abas que somam outras',
  },
  'flag.as-written': {
    en: 'take every row under the header for data, and every cell as it is stored',
    pt: 'trata como dado toda linha abaixo do cabeçalho, e lê cada célula como está gravada',
  },
  'flag.run-prune': {
    en: 'remove the rows of files that the source no longer has',
    pt: 'remove as linhas dos arquivos que a origem não tem mais',
  },
  'flag.rejects-kind': {
    en: 'only rejected rows, only failed values, or only the totals, notes and repeats that were dropped',
    pt: 'só linhas rejeitadas, só valores com falha, ou só os totais, as notas e as repetições descartados',
  },
  'flag.null-token': {
    en: 'a value that means no value, such as -9999 (repeatable)',
    pt: 'um valor que indica ausência de valor, como -9999 (pode repetir)',
  },
  'flag.where': {
    en: 'such as uf=SP,RJ, ano=2019-2022, cid=C50 or "idade_anos>=60" (repeatable)',
    pt: 'como uf=SP,RJ, ano=2019-2022, cid=C50 ou "idade_anos>=60" (pode repetir)',
  },
  'flag.search-words': {
    en: 'in Portuguese or English',
    pt: 'em português ou inglês',
  },
  'flag.subject': {
    en: 'a ready view such as br.obitos, or a dataset such as datasus/sih-rd',
    pt: 'uma view pronta, como br.obitos, ou um conjunto, como datasus/sih-rd',
  },
  'flag.rows': {
    en: 'the variable of the rows (repeatable)',
    pt: 'a variável das linhas (pode repetir)',
  },
  'flag.tab-columns': {
    en: 'the variable of the columns',
    pt: 'a variável das colunas',
  },
  'flag.measure': {
    en: 'what to add up, or media(column); default: the count (repeatable)',
    pt: 'o que somar, ou media(coluna); padrão: a contagem (pode repetir)',
  },
  'flag.all-rows': {
    en: 'keep the categories that have no record',
    pt: 'mantém as categorias sem registros',
  },
  'flag.unclassified': {
    en: 'what becomes of a record that no category takes; default: include',
    pt: 'o que fazer com o registro que não cabe em categoria alguma; padrão: include',
  },
  'flag.def': {
    en: "a DEF file of your own, or the name of one of the publisher's",
    pt: 'um arquivo DEF seu, ou o nome de um dos do órgão',
  },
  'flag.variables': {
    en: 'list the variables and measures',
    pt: 'lista as variáveis e as medidas',
  },
  'flag.print-sql': {
    en: 'print the query instead of its result',
    pt: 'mostra a consulta em vez do resultado',
  },
  'flag.indicator': {
    en: 'such as mortalidade-infantil; without it, they are listed',
    pt: 'como mortalidade-infantil; sem ele, os indicadores são listados',
  },
  'flag.by': {
    en: 'the groups, such as uf,ano or municipio',
    pt: 'os grupos, como uf,ano ou municipio',
  },
  'flag.per': {
    en: 'another scale, such as 100000',
    pt: 'outra escala, como 100000',
  },
  'flag.cited': {
    en: 'a dataset, a view, an indicator or a query',
    pt: 'um conjunto, uma view, um indicador ou uma consulta',
  },
  'flag.cite-format': {
    en: 'print only this kind of reference',
    pt: 'mostra só este tipo de referência',
  },
  'flag.cite-pin': {
    en: 'write the names and hashes of the raw files, for "lake select --from-pin"',
    pt: 'grava os nomes e hashes dos arquivos brutos, para "lake select --from-pin"',
  },
  'flag.import-paths': {
    en: 'files or folders, which are only read',
    pt: 'arquivos ou pastas, que são apenas lidos',
  },
  'flag.import-raw': {
    en: "the root of the raw archive; default: each source's own folder",
    pt: 'a raiz do acervo; padrão: a pasta de cada fonte',
  },
  'flag.period': {
    en: 'the year or month of files whose names lack it, such as 2025-12',
    pt: 'o ano ou mês dos arquivos cujo nome não o traz, como 2025-12',
  },
  'flag.edition': {
    en: 'preliminary or final, for files that have both under one name',
    pt: 'preliminary ou final, para arquivos que têm o mesmo nome nas duas edições',
  },
  'flag.import-source': {
    en: 'take the files of this source alone',
    pt: 'importa só os arquivos desta fonte',
  },
  'flag.import-replace': {
    en: "a file that differs from the archive's is its newer version",
    pt: 'o arquivo que difere do que está no acervo é a versão mais nova dele',
  },
  'flag.import-dry-run': {
    en: 'only say where each file would go',
    pt: 'apenas diz para onde iria cada arquivo',
  },
  'flag.no-references': {
    en: 'do not fetch the reference tables that the ready views need',
    pt: 'não baixa as tabelas de referência de que as views prontas precisam',
  },
  'flag.sql-file': {
    en: 'read the SQL from this file; with neither, it comes from standard input',
    pt: 'lê o SQL deste arquivo; sem nenhum dos dois, ele vem da entrada padrão',
  },
  'flag.param': {
    en: 'the value of $name in the SQL (repeatable)',
    pt: 'o valor de $nome no SQL (pode repetir)',
  },
  'flag.ui-raw': {
    en: "the raw archive that downloads go to (default: --input if it is no view, else each source's own folder)",
    pt: 'o acervo que recebe os downloads (padrão: o de --input, se não for uma seleção, ou a pasta de cada fonte)',
  },
  'flag.no-open': {
    en: 'only print the address, and open no browser',
    pt: 'só mostra o endereço, sem abrir o navegador',
  },
})
