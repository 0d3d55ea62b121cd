import { entries } from '../entry.js'

export const delta = entries({
  'delta.file-gone': { en: 'the log names it, and it is gone', pt: 'consta no log, mas não existe mais' },
  'delta.rows-differ': {
    en: 'it has {rows, plural, one {# row} other {# rows}} where the log says {logged, number}',
    pt: 'tem {rows, plural, one {# linha} other {# linhas}}, mas o log registra {logged, number}',
  },
  'delta.bytes-differ': {
    en: 'it has {bytes, number} bytes where the log says {logged, number}',
    pt: 'tem {bytes, number} bytes, mas o log registra {logged, number}',
  },
  'delta.dataset-inside': {
    en: 'a dataset was written into this folder too, and its rows are no part of the table',
    pt: 'um conjunto de dados também foi gravado nesta pasta, e as linhas dele não fazem parte da tabela',
  },
  'delta.footers-differ': {
    en: 'The files of {dir} do not hold the rows that their footers count.',
    pt: 'Os arquivos de {dir} não têm as linhas que os rodapés declaram.',
  },
  'delta.remote-file': {
    en: 'The Delta table {dir} keeps a file on {scheme}, and Lagoa reads only disks.',
    pt: 'A tabela Delta {dir} guarda um arquivo em {scheme}, e o Lagoa só lê discos.',
  },
  'delta.impossible-path': {
    en: 'The log of {dir} names a file that no disk can hold: {path}.',
    pt: 'O log de {dir} cita um arquivo que não pode existir em disco algum: {path}.',
  },
  'delta.version-unreadable': {
    en: 'Version {version} of {dir} cannot be read: its file {path} is gone.',
    pt: 'Não é possível ler a versão {version} de {dir}: o arquivo {path} não existe mais.',
  },
  'delta.version-unreadable-hint': {
    en: 'Vacuum removes the files of old versions. If this is the latest, restore the file from a copy.',
    pt: 'O vacuum remove os arquivos de versões antigas. Se esta for a mais recente, restaure o arquivo de uma cópia.',
  },
  'delta.unknown-type': {
    en: 'The table has a column of the type {type}, which Lagoa does not read.',
    pt: 'A tabela tem uma coluna do tipo {type}, que o Lagoa não lê.',
  },
  'delta.needs-folder-and-key': {
    en: 'Give the folder of the Delta table, and a list of key columns.',
    pt: 'Informe a pasta da tabela Delta e a lista de colunas da chave.',
  },
  'delta.bad-delete-share': {
    en: '{option_maxDeleteShare} is a number from 0 to 1.',
    pt: '{option_maxDeleteShare} deve ser um número de 0 a 1.',
  },
  'delta.bad-retention': {
    en: '{option_retainHours} is a number from 0 up.',
    pt: '{option_retainHours} deve ser um número a partir de 0.',
  },
  'delta.short-retention': {
    en: '{asked, plural, one {# hour} other {# hours}} is less than the {own, number} for which {dir} keeps old files.',
    pt: '{dir} guarda os arquivos antigos por {own, plural, one {# hora} other {# horas}}, e você pediu só {asked, number}.',
  },
  'delta.short-retention-hint': {
    en: 'Earlier versions would be lost, and a sync that is running could lose its files. If none is, add {option_force}.',
    pt: 'As versões anteriores se perderiam, e uma sincronização em andamento poderia perder seus arquivos. Se não houver sincronização em andamento, use {option_force}.',
  },
  'delta.inexact-value': {
    en: "Nothing was committed: the column {column} holds {value}, which the table's {type} cannot hold exactly.",
    pt: 'Nenhum commit foi feito: a coluna {column} contém {value}, que o tipo {type} da tabela não guarda com exatidão.',
  },
  'delta.inexact-value-hint': {
    en: "A Delta table keeps its types. Write to a new table, with a wider type for that column in the pipeline's schema_cast.",
    pt: 'Uma tabela Delta mantém seus tipos. Grave em uma tabela nova, com um tipo mais largo para essa coluna no schema_cast do pipeline.',
  },
  'delta.out-of-memory': { en: 'The work ran out of memory.', pt: 'Faltou memória para concluir o trabalho.' },
  'delta.give-more-memory': {
    en: 'Give it more with {option_memoryBytes}.',
    pt: 'Aumente o limite com {option_memoryBytes}.',
  },
  'delta.checkpoint-altered': {
    en: 'its rows are not those that were written',
    pt: 'as linhas não são as que foram gravadas',
  },
  'delta.conflict': {
    en: 'Another writer changed {dir} meanwhile: {cause}. Nothing was committed.',
    pt: 'Outro processo alterou {dir} nesse meio-tempo: {cause}. Nenhum commit foi feito.',
  },
  'delta.run-again': { en: 'Run the command again.', pt: 'Rode o comando de novo.' },
  'delta.conflict-schema': {
    en: 'in version {version}, it set the schema or the protocol',
    pt: 'na versão {version}, ele definiu o esquema ou o protocolo',
  },
  'delta.conflict-file': {
    en: 'in version {version}, it removed a file that this one replaces',
    pt: 'na versão {version}, ele removeu um arquivo que esta execução substitui',
  },
  'delta.conflict-rows': { en: 'in version {version}, it changed rows', pt: 'na versão {version}, ele alterou linhas' },
  'delta.conflict-batch': {
    en: 'in version {version}, it wrote the same batch',
    pt: 'na versão {version}, ele gravou o mesmo lote',
  },
  'delta.conflict-endless': { en: 'it made {count, number} versions', pt: 'ele criou {count, number} versões' },
  'delta.no-hard-links': {
    en: 'Cannot commit, because this disk makes no hard links: {cause}',
    pt: 'Não é possível fazer o commit, pois este disco não cria hard links: {cause}',
  },
  'delta.use-another-disk': {
    en: 'FAT, exFAT and some network shares have none. Keep the table on another disk.',
    pt: 'FAT, exFAT e alguns compartilhamentos de rede não os têm. Guarde a tabela em outro disco.',
  },
  'delta.no-table': { en: 'There is no Delta table at {dir}.', pt: 'Não há tabela Delta em {dir}.' },
  'delta.no-table-hint': {
    en: 'Give the folder that holds _delta_log.',
    pt: 'Informe a pasta que contém _delta_log.',
  },
  'delta.commit-empty': { en: 'it is empty', pt: 'está vazio' },
  'delta.not-an-action': { en: 'a line is not an action', pt: 'uma linha não é uma ação' },
  'delta.action-without-file': { en: 'an action names no file', pt: 'uma ação não indica o arquivo' },
  'delta.commit-altered': {
    en: 'its lines are not those that were written',
    pt: 'as linhas não são as que foram gravadas',
  },
  'delta.commit-not-json': { en: 'a line is not JSON', pt: 'uma linha não é JSON' },
  'delta.commit-damaged': {
    en: 'The commit {path} is damaged: {fault}.',
    pt: 'O commit {path} está danificado: {fault}.',
  },
  'delta.commit-damaged-hint': {
    en: 'Restore it from a copy.{isFirst, select, true {} other { Until then, DIR@{earlier} reads the version before it.}}',
    pt: 'Restaure-o de uma cópia.{isFirst, select, true {} other { Até lá, PASTA@{earlier} lê a versão anterior.}}',
  },
  'delta.unsupported-feature': {
    en: 'The Delta table {dir} uses {features}, which Lagoa cannot {verb, select, read {read} other {write}}.',
    pt: 'A tabela Delta {dir} usa {features}, que o Lagoa não sabe {verb, select, read {ler} other {gravar}}.',
  },
  'delta.unsupported-feature-hint': {
    en: 'Have the engine that wrote it copy the rows to a table without that feature.',
    pt: 'Com a ferramenta que a gravou, copie as linhas para uma tabela sem esse recurso.',
  },
  'delta.bad-interval': {
    en: 'The table\'s {key} is "{text}", which is not an interval.',
    pt: 'A propriedade {key} da tabela é "{text}", que não é um intervalo.',
  },
  'delta.log-damaged': {
    en: 'The log of the Delta table {dir} is damaged: {fault}.',
    pt: 'O log da tabela Delta {dir} está danificado: {fault}.',
  },
  'delta.log-damaged-hint': { en: 'Restore _delta_log from a copy.', pt: 'Restaure _delta_log de uma cópia.' },
  'delta.see-history': { en: 'lagoa delta history lists its versions.', pt: 'lagoa delta history lista as versões.' },
  'delta.no-version': {
    en: 'The Delta table {dir} has no version {version}: its latest is {latest}.',
    pt: 'A tabela Delta {dir} não tem a versão {version}: a mais recente é a {latest}.',
  },
  'delta.undated': {
    en: 'Version {version} of {dir} does not say when it was written, and its file may be a later copy. Ask for a version by its number.',
    pt: 'A versão {version} de {dir} não diz quando foi gravada, e seu arquivo pode ser uma cópia posterior. Peça a versão pelo número.',
  },
  'delta.no-version-by-then': {
    en: 'The Delta table {dir} has no version from {time} or before.',
    pt: 'A tabela Delta {dir} não tem nenhuma versão gravada até {time}.',
  },
  'delta.checkpoint-without-protocol': { en: 'it has no protocol', pt: 'falta o protocolo' },
  'delta.commit-and-checkpoint-lost': {
    en: 'the commit {commit} is missing, and its checkpoint {checkpoint} cannot be read ({cause})',
    pt: 'falta o commit {commit}, e não é possível ler o checkpoint {checkpoint} ({cause})',
  },
  'delta.version-expired': {
    en: 'Version {version} of {dir} is no longer in its log.',
    pt: 'A versão {version} de {dir} não está mais no log.',
  },
  'delta.commit-missing': { en: 'the commit {commit} is missing', pt: 'falta o commit {commit}' },
  'delta.schema-unreadable': {
    en: 'its schema cannot be used (it is not a JSON list of fields)',
    pt: 'o esquema não é uma lista de campos em JSON',
  },
  'delta.schema-without-partition': {
    en: 'its schema cannot be used (it lacks a partition column)',
    pt: 'falta no esquema uma coluna de partição',
  },
  'delta.log-incomplete': { en: 'it has no protocol or no metadata', pt: 'falta o protocolo ou os metadados' },
  'delta.misshapen-array': {
    en: 'Its arrays must start at 1 and all have the same number of dimensions. In a query, to_json({name}) keeps any.',
    pt: 'Os arrays devem começar em 1 e ter todos o mesmo número de dimensões. Em uma consulta, to_json({name}) preserva qualquer um.',
  },
  'delta.change-value': {
    en: 'Change it in a query: {name}::text keeps any value, and nullif({name}, {literal}) makes this one null.',
    pt: 'Trate-a em uma consulta: {name}::text preserva qualquer valor, e nullif({name}, {literal}) troca este por nulo.',
  },
  'delta.value-unfit': {
    en: "The column {name} holds {value}, which Delta's {type} cannot hold.",
    pt: 'A coluna {name} contém {value}, que não cabe no tipo {type} do Delta.',
  },
  'delta.row-too-large': {
    en: 'A row takes more than {size, number, bytes}.',
    pt: 'Uma linha ocupa mais de {size, number, bytes}.',
  },
  'delta.shorten-row': {
    en: '{isMemory, select, true {That is all that the memory has room for. With {option_memoryBytes} at 2 GB, a row may take {most, number, bytes}, which is the most. Or leave} other {Leave}} the long column out with a query.',
    pt: '{isMemory, select, true {É o que cabe na memória. Com {option_memoryBytes} em 2 GB, uma linha pode ocupar {most, number, bytes}, que é o máximo. Ou deixe} other {Deixe}} a coluna longa de fora com uma consulta.',
  },
  'delta.copy-cut-short': { en: 'The rows stopped before their end.', pt: 'O envio das linhas parou antes do fim.' },
  'delta.no-source-table': {
    en: '{database} has no table named {name}.',
    pt: '{database} não tem uma tabela chamada {name}.',
  },
  'delta.table-or-query': {
    en: 'Give a table or a query, and not both.',
    pt: 'Informe uma tabela ou uma consulta, mas não as duas.',
  },
  'delta.row-security': {
    en: 'row security on {table} may hide rows from this user',
    pt: 'a segurança por linha de {table} pode esconder linhas deste usuário',
  },
  'delta.source-table': { en: '{table} at {database}', pt: 'tabela {table} em {database}' },
  'delta.source-query': { en: 'the query on {database}', pt: 'consulta em {database}' },
  'delta.too-many-partitions': {
    en: 'Partitioning by {names} would write more than {most, number} partitions at once.',
    pt: 'Particionar por {names} gravaria mais de {most, number} partições de uma vez.',
  },
  'delta.too-many-partitions-hint': {
    en: 'Partition by something coarser, such as the year.',
    pt: 'Particione por algo mais amplo, como o ano.',
  },
  'delta.source-pipeline': { en: "the pipeline's source", pt: 'fonte do pipeline' },
  'delta.null-key': {
    en: 'The key {key} is null in {nulls, plural, one {# row} other {# rows}} of {source}.',
    pt: 'A chave {key} é nula em {nulls, plural, one {# linha} other {# linhas}} da {source}.',
  },
  'delta.null-key-hint': {
    en: 'Nothing was committed. Fill it in, or choose another key.',
    pt: 'Nenhum commit foi feito. Preencha-a ou escolha outra chave.',
  },
  'delta.duplicate-key': { en: 'Duplicate key in {source}: {keys}.', pt: 'Chave duplicada na {source}: {keys}.' },
  'delta.duplicate-key-hint': {
    en: 'Nothing was committed. Remove the repeats, or add the column that tells them apart to the key.',
    pt: 'Nenhum commit foi feito. Remova as repetições ou acrescente à chave a coluna que as distingue.',
  },
  'delta.the-table': { en: 'the Delta table', pt: 'tabela Delta' },
  'delta.empty-partition-value': {
    en: 'The partition column {column} holds an empty text, which Delta would read back as null.',
    pt: 'A coluna de partição {column} contém um texto vazio, que o Delta leria de volta como nulo.',
  },
  'delta.empty-partition-value-hint': {
    en: 'Make it null at the source, with {sql}, or partition by another column.',
    pt: 'Troque-o por nulo na fonte, com {sql}, ou particione por outra coluna.',
  },
  'delta.null-forbidden': {
    en: 'The Delta table allows no null in {column}, and {rows, plural, one {# of the rows has} other {# of the rows have}} one.',
    pt: 'A tabela Delta não aceita nulos em {column}, e há nulos em {rows, plural, one {# linha} other {# linhas}}.',
  },
  'delta.null-forbidden-hint': { en: 'Nothing was committed.', pt: 'Nenhum commit foi feito.' },
  'delta.origin-unclear': {
    en: 'a source that its {key} does not make clear',
    pt: 'uma fonte que a propriedade {key} não deixa clara',
  },
  'delta.origin-some-pipeline': { en: 'a pipeline', pt: 'um pipeline' },
  'delta.origin-engine': { en: 'another tool ({engine})', pt: 'outra ferramenta ({engine})' },
  'delta.origin-other-tool': { en: 'another tool', pt: 'outra ferramenta' },
  'delta.origin-rows': { en: '{names} at {address}', pt: '{names} em {address}' },
  'delta.origin-query': { en: 'a query', pt: 'uma consulta' },
  'delta.origin-pipeline-rows': {
    en: 'the pipeline {pipeline}, from {rows}',
    pt: 'o pipeline {pipeline}, que lê {rows}',
  },
  'delta.origin-pipeline': { en: 'the pipeline {pipeline}', pt: 'o pipeline {pipeline}' },
  'delta.other-origin': {
    en: 'The Delta table {dir} was filled by {earlier}, and these rows come from {now}{isReplaced, select, true {, where another server now answers} other {}}.',
    pt: 'A origem da tabela Delta {dir} é {earlier}, e a destas linhas é {now}{isReplaced, select, true {, onde agora responde outro servidor} other {}}.',
  },
  'delta.other-origin-hint': {
    en: 'Give this source a table of its own. If the source has moved, or is to take the table over, add {option_adopt} once (adopt: true in a delta_writer).',
    pt: 'Dê a esta fonte uma tabela só dela. Se a fonte mudou de lugar, ou deve assumir a tabela, use {option_adopt} uma vez (adopt: true em um delta_writer).',
  },
  'delta.no-columns': { en: '{source} has no columns.', pt: 'A {source} não tem colunas.' },
  'delta.select-a-column': { en: 'Select at least one.', pt: 'Selecione ao menos uma.' },
  'delta.reserved-column': {
    en: '{source} has a column {name}, a name that the table keeps.',
    pt: 'A {source} tem uma coluna {name}, nome que a tabela Delta reserva para si.',
  },
  'delta.repeated-column': {
    en: '{source} has two columns named {name}, ignoring case as Delta does.',
    pt: 'A {source} tem duas colunas chamadas {name}, pois o Delta não distingue maiúsculas de minúsculas.',
  },
  'delta.rename-column': {
    en: 'Give it another name in a query: SELECT …, {name} AS {name}_origem',
    pt: 'Dê outro nome a ela em uma consulta: SELECT …, {name} AS {name}_origem',
  },
  'delta.no-such-column': {
    en: '{source} has no column {name} for the {role, select, key {key} other {partition}}.',
    pt: 'A {source} não tem a coluna {name}, indicada como {role, select, key {chave} other {partição}}.',
  },
  'delta.unfit-column': {
    en: 'The column {name} is {type}, which cannot be a {role, select, key {key} other {partition}}.',
    pt: 'A coluna {name} é do tipo {type}, que não serve como {role, select, key {chave} other {partição}}.',
  },
  'delta.type-differs': {
    en: 'The column {name} is {found} in {source}, and {held} in the Delta table.',
    pt: 'A coluna {name} é {found} na {source} e {held} na tabela Delta.',
  },
  'delta.cast-at-source': {
    en: 'Only a new column can change the schema. Cast it at the source, or write to a new folder. In a pipeline, declare its type in schema_cast: a value that does not fit is then null, and is kept among the rejects.',
    pt: 'Só uma coluna nova pode mudar o esquema. Converta o tipo na fonte ou grave em uma nova pasta. Em um pipeline, declare o tipo em schema_cast: o valor que não couber fica nulo e é guardado entre os rejeitados.',
  },
  'delta.columns-gone': {
    en: 'The Delta table has the {count, plural, one {column} other {columns}} {names}, which {source} lacks.',
    pt: 'A tabela Delta tem {count, plural, one {a coluna {names}, que falta} other {as colunas {names}, que faltam}} na {source}.',
  },
  'delta.supply-column': {
    en: 'Only a new column can change the schema. Supply it at the source, as NULL of its type if need be, or write to a new folder.',
    pt: 'Só uma coluna nova pode mudar o esquema. Inclua na fonte o que falta, como NULL do mesmo tipo se for preciso, ou grave em uma nova pasta.',
  },
  'delta.no-partitions': { en: 'nothing', pt: 'nenhuma coluna' },
  'delta.other-partitions': {
    en: 'The Delta table is partitioned by {held}, not by {asked}.',
    pt: 'A tabela Delta é particionada por {held}, mas esta execução a particiona por {asked}.',
  },
  'delta.leave-partitions-out': {
    en: 'Leave the option out, or write to a new folder.',
    pt: 'Omita a opção ou grave em uma nova pasta.',
  },
  'delta.audit-column-taken': {
    en: 'The Delta table has a column {name} with another use.',
    pt: 'A tabela Delta tem uma coluna {name} com outra finalidade.',
  },
  'delta.use-new-folder': { en: 'Write to a new folder.', pt: 'Grave em uma nova pasta.' },
  'delta.all-partitions': {
    en: 'A table cannot be partitioned by all its columns.',
    pt: 'Uma tabela não pode ser particionada por todas as suas colunas.',
  },
  'delta.nested-table': {
    en: 'A Delta table cannot be made at {dir}, inside the {isTable, select, true {Delta table} other {dataset}} {outer}.',
    pt: 'Não é possível criar uma tabela Delta em {dir}, dentro {isTable, select, true {da tabela Delta} other {do conjunto de dados}} {outer}.',
  },
  'delta.nested-table-hint': { en: 'Give a folder outside it.', pt: 'Informe uma pasta fora desse local.' },
  'delta.folder-in-use': {
    en: '{dir} is not a Delta table, and it holds {name}.',
    pt: '{dir} não é uma tabela Delta e já contém {name}.',
  },
  'delta.folder-in-use-hint': { en: 'Give a folder that is new or empty.', pt: 'Informe uma pasta nova ou vazia.' },
  'delta.append-only': {
    en: 'The Delta table {dir} has delta.appendOnly, so its rows cannot be changed or removed.',
    pt: 'A tabela Delta {dir} tem delta.appendOnly, e por isso as linhas não podem ser alteradas nem removidas.',
  },
  'delta.checkpoint-failed': {
    en: 'version {version} is committed, but its checkpoint failed: {cause}',
    pt: 'o commit da versão {version} foi feito, mas o checkpoint falhou: {cause}',
  },
  'delta.too-many-deletions': {
    en: "{source} lacks {gone, number} of the table's {rows, plural, one {# row} other {# rows}}, so nothing was committed.",
    pt: '{gone, plural, one {Falta # linha} other {Faltam # linhas}} na {source}, de um total de {rows, number} na tabela Delta; por isso nenhum commit foi feito.',
  },
  'delta.too-many-deletions-hint': {
    en: 'Check the source. If that many are to go, raise {option_maxDeleteShare} to {percent}% (max_delete: {percent} in a pipeline).',
    pt: 'Confira a fonte. Se a remoção estiver certa, aumente {option_maxDeleteShare} para {percent}% (max_delete: {percent} em um pipeline).',
  },
  'delta.keys-changed': {
    en: '{source} gave other keys when it was read again, so nothing was committed.',
    pt: 'A {source} trouxe outras chaves ao ser lida de novo, e por isso nenhum commit foi feito.',
  },
  'delta.keys-changed-hint': {
    en: 'A query must give the same keys each time: no random(), and no LIMIT without a full ORDER BY.',
    pt: 'A consulta deve trazer sempre as mesmas chaves: sem random() e sem LIMIT que não tenha um ORDER BY completo.',
  },
  'delta.spark-refuses-name': {
    en: 'Spark refuses a column named "{name}"; other readers take it',
    pt: 'o Spark recusa uma coluna chamada "{name}"; os outros leitores a aceitam',
  },
  'delta.number-as-text': {
    en: '{name} is text in this table, so it sorts as text; a sync into a new folder stores it as a decimal',
    pt: '{name} é texto nesta tabela, e por isso é ordenada como texto; uma sincronização para uma pasta nova a guarda como decimal',
  },
  'delta.deletions-unreadable': {
    en: 'The record of deleted rows in {path} is missing or damaged, so the table cannot be read.',
    pt: 'O registro de linhas excluídas em {path} não existe ou está danificado, e sem ele a tabela não pode ser lida.',
  },
  'delta.deletions-unreadable-hint': {
    en: 'Copy the table again, with its deletion_vector files.',
    pt: 'Copie a tabela de novo, com os arquivos deletion_vector.',
  },
  'delta.zoneless-partition': {
    en: 'The partition {name} of {dir} has times with no zone, which are taken as UTC. If its writer used another zone, set LAGOA_DELTA_ZONE, as in America/Sao_Paulo.',
    pt: 'A partição {name} de {dir} tem horários sem fuso, lidos como UTC. Se quem a gravou usou outro fuso, defina LAGOA_DELTA_ZONE, como em America/Sao_Paulo.',
  },
  'delta.accents-in-query': {
    en: 'The database keeps its text in {encoding} without saying so, and the accents of this query would match no row.',
    pt: 'O banco guarda o texto em {encoding} sem declarar isso, e os acentos desta consulta não encontrariam nenhuma linha.',
  },
  'delta.accents-in-query-hint': {
    en: 'Put the filter in a view on the server, and sync that view.',
    pt: 'Ponha o filtro em uma view no servidor e sincronize essa view.',
  },
})
