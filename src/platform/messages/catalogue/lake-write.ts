// Changing a dataset.
import { entries } from '../entry.js'

export const lakeWrite = entries({
  'write.nothing-to-clean': {
    en: 'There is no dataset {only} in {dir}.',
    pt: 'Não há nenhum conjunto {only} em {dir}.',
  },
  'write.case-clash': {
    en: '{path} differs only in case from another file or partition, and this disk ignores case',
    pt: '{path} só difere de outro arquivo ou partição em maiúsculas e minúsculas, que este disco não distingue',
  },
  'write.case-clash-hint': {
    en: 'Spell the names and partition values in one case.',
    pt: 'Padronize as maiúsculas e minúsculas nos nomes e nos valores de partição.',
  },
  'write.held-open-hint': {
    en: 'If another program has that file open, close it. Then run the command again.',
    pt: 'Se outro programa estiver com esse arquivo aberto, feche-o. Depois rode o comando de novo.',
  },
  'write.held-open': { en: '{dir} was left as it was: {cause}', pt: '{dir} ficou como estava: {cause}' },
  'write.the-group': { en: 'the group {key}', pt: 'o grupo {key}' },
  'write.the-key': { en: 'the key {key}', pt: 'a chave {key}' },
  'write.name-taken': {
    en: '{path} would be overwritten, but it belongs to {owner}',
    pt: '{path} seria sobrescrito, mas já tem dono: {owner}',
  },
  'write.name-taken-hint': {
    en: 'Give one of the two another name, or delete that Parquet.',
    pt: 'Dê outro nome a um dos dois ou apague esse Parquet.',
  },
  'write.partial-replacement': {
    en: 'held back, since the lake keeps {key} until {missing} can replace it too',
    pt: 'ficou retido, pois o lake mantém {key} até que a substituição inclua também {missing}',
  },
  'write.partial-replacement-hint': {
    en: 'Repair the files that failed, and build again.',
    pt: 'Conserte os arquivos que falharam e converta de novo.',
  },
  'write.foreign-rows': {
    en: '{path} has rows that another tool wrote by its own conventions, and {file} was not converted in their place',
    pt: '{path} tem linhas que outra ferramenta gravou com convenções próprias, e {file} não foi convertido no lugar delas',
  },
  'write.bring-or-prune': {
    en: 'Bring that raw file, or drop the rows of every file that the input lacks with: {command} --prune',
    pt: 'Traga esse arquivo bruto ou remova as linhas de todos os arquivos que faltam na entrada com: {command} --prune',
  },
  'write.bring-or-move': {
    en: 'Bring that raw file, or move that Parquet out of the dataset.',
    pt: 'Traga esse arquivo bruto ou tire esse Parquet do conjunto.',
  },
  'write.twin-columns': {
    en: '{dataset} would have the columns {first} and {second}, which SQL cannot tell apart',
    pt: '{dataset} teria as colunas {first} e {second}, que o SQL não distingue',
  },
  'write.twin-columns-hint': {
    en: 'Spell the column as the dataset does, or delete the dataset and build it again.',
    pt: 'Escreva o nome da coluna como está no conjunto, ou apague o conjunto e converta-o de novo.',
  },
  'write.repartitioned': {
    en: 'another run has meanwhile given {dataset} other partitions',
    pt: 'enquanto isso, outra execução mudou as partições de {dataset}',
  },
  'write.nothing-to-drop': {
    en: 'The lake {lakeDir} has no dataset {sourceId}/{datasetId}.',
    pt: 'O lake {lakeDir} não tem o conjunto {sourceId}/{datasetId}.',
  },
  'write.not-conformed': {
    en: "{path} could not be given the dataset's columns: {cause}",
    pt: 'Não foi possível dar a {path} as colunas do conjunto: {cause}',
  },
  'write.not-a-dataset': {
    en: '{dir} is not a dataset: it holds {file}, and no {descriptor}.',
    pt: '{dir} não é um conjunto de dados: contém {file} e não tem {descriptor}.',
  },
  'write.not-a-dataset-hint': {
    en: 'Check the lake and the name of the dataset. To write a dataset there, first move those files away.',
    pt: 'Confira o lake e o nome do conjunto. Para gravar um conjunto nessa pasta, tire antes esses arquivos de lá.',
  },
  'write.unique-needs-all': {
    en: 'The rule unique needs every stored row: {cause}',
    pt: 'A regra unique precisa de todas as linhas gravadas: {cause}',
  },
  'write.stored-row': { en: 'a row that {dataset} already has', pt: 'uma linha que {dataset} já tem' },
  'write.unique-in-group': {
    en: 'The rule unique cannot replace a member of the grouped file {path}',
    pt: 'A regra unique não pode substituir um item do arquivo agrupado {path}',
  },
  'write.held-back': {
    en: '{file} was not published, because {names} failed',
    pt: '{file} não foi publicado, porque houve falha em {names}',
  },
  'write.lease-lost': {
    en: 'the job went to another worker, or its build has ended',
    pt: 'o trabalho passou para outro worker, ou a conversão já terminou',
  },
  'write.converted-whole': {
    en: '{name} is converted whole. What another tool wrote there is kept for lake undo, until lake clean.',
    pt: '{name} será convertido por inteiro. O que outra ferramenta gravou ali fica guardado para o lake undo, até o lake clean.',
  },
  'write.left-alone': { en: '{cause}, so it is left as it is.', pt: '{cause}, e por isso fica como está.' },
  'write.not-converted': { en: '{file} was not converted: {cause}', pt: '{file} não foi convertido: {cause}' },
  'write.unique-grouped': {
    en: 'The members of a grouped file cannot pass a unique rule.',
    pt: 'Os itens de um arquivo agrupado não podem passar por uma regra unique.',
  },
  'write.same-path': { en: 'two files would be stored as {path}', pt: 'dois arquivos seriam gravados como {path}' },
  'write.same-path-hint': { en: 'Rename one of them.', pt: 'Renomeie um deles.' },
  'write.same-key': {
    en: '{files} have the same key and partition, so none was converted',
    pt: '{files} têm a mesma chave e a mesma partição, e por isso nenhum foi convertido',
  },
  'write.same-key-hint': {
    en: 'Keep one of them, or give them different names.',
    pt: 'Fique com um deles ou dê nomes diferentes a eles.',
  },
  'write.covered': {
    en: '{file} was not converted: the lake holds {held}, which covers the same rows',
    pt: '{file} não foi convertido: o lake já tem {held}, que cobre as mesmas linhas',
  },
  'write.covered-hint': {
    en: 'Restore that raw file, or build with {option_prune} to drop its rows.',
    pt: 'Restaure esse arquivo bruto ou converta com {option_prune} para remover as linhas dele.',
  },
  'write.go-back-by-command': {
    en: 'To go back, {loses, select, true {and lose the rows of {absent}, which the input lacks, } other {}}run: {command} --prune',
    pt: 'Para voltar atrás, {loses, select, true {perdendo as linhas de {absent}, que a entrada não tem, } other {}}rode: {command} --prune',
  },
  'write.go-back': { en: 'To go back, use {option_force}.', pt: 'Para voltar atrás, use {option_force}.' },
  'write.later-kept': {
    en: 'The lake keeps {later}, which is later than {name}. {remedy}',
    pt: 'O lake mantém {later}, que é mais recente que {name}. {remedy}',
  },
  'write.no-keys': { en: 'nothing', pt: 'nenhuma chave' },
  'write.other-keys': { en: 'other keys', pt: 'outras chaves' },
  'write.other-partitions': {
    en: '{name} is partitioned by {stored}, not by {planned}',
    pt: '{name} está particionado por {stored}, em vez de {planned}',
  },
  'write.other-tool': {
    en: 'another tool wrote {name}, with its own types and codes',
    pt: '{name} foi gravado por outra ferramenta, com tipos e códigos próprios',
  },
  'write.choose-or-drop': {
    en: 'Choose another dataset, or first drop this one: lagoa lake drop {name} --lake {lake}',
    pt: 'Escolha outro conjunto ou remova antes este: lagoa lake drop {name} --lake {lake}',
  },
  'write.convert-whole': {
    en: 'To convert it whole, run: {command} --force',
    pt: 'Para convertê-lo por inteiro, rode: {command} --force',
  },
  'write.convert-whole-without': {
    en: 'It has rows of {files}, which the input lacks. To convert it whole without them, run: {command} --force --prune',
    pt: 'Ele tem linhas de {files}, que a entrada não tem. Para convertê-lo por inteiro sem elas, rode: {command} --force --prune',
  },
  'write.would-round-hint': {
    en: 'Give the column the type that the dataset has, or make it text.',
    pt: 'Dê à coluna o tipo que ela tem no conjunto ou declare-a como texto.',
  },
  'write.would-round': {
    en: '{file} was not converted, because its types would change stored values ({rounded})',
    pt: '{file} não foi convertido, porque os tipos dele alterariam valores já gravados ({rounded})',
  },
  'write.file-with': { en: '{first} with {rest}', pt: '{first} com {rest}' },
  'write.lost-columns': {
    en: '{name} has none of the columns that the earlier {earlier} had, so the earlier rows stay',
    pt: '{name} não tem nenhuma das colunas da versão anterior, {earlier}, e por isso as linhas anteriores foram mantidas',
  },
  'write.lost-rows': {
    en: '{name} has {rows, number} of the {before, number} rows that the earlier {earlier} had, so the earlier rows stay',
    pt: '{name} tem {rows, plural, one {# linha} other {# linhas}}, contra {before, number} da versão anterior, {earlier}, e por isso as linhas anteriores foram mantidas',
  },
  'write.accept-by-command': {
    en: 'If it is a failed download, get it again. If it is right, run: {command} --force',
    pt: 'Se o download falhou, baixe o arquivo de novo. Se ele estiver certo, rode: {command} --force',
  },
  'write.accept-loss': {
    en: 'If it is a failed download, get it again. If it is right, run the command again with {option_force}.',
    pt: 'Se o download falhou, baixe o arquivo de novo. Se ele estiver certo, rode o comando de novo com {option_force}.',
  },
  'write.result-lost-rows': {
    en: 'The result for {key} has {rows, plural, one {# row} other {# rows}} where the last had {before, number}, so the earlier rows stay',
    pt: 'O resultado para {key} tem {rows, plural, one {# linha} other {# linhas}}, contra {before, number} do anterior, e por isso as linhas anteriores foram mantidas',
  },
  'write.accept-result': {
    en: 'Check that its source was not emptied or half loaded. If the result is right, as after a change to the query, run it again with {option_force}.',
    pt: 'Veja se a fonte não foi esvaziada ou carregada pela metade. Se o resultado está certo, por exemplo porque a consulta mudou, rode outra vez com {option_force}.',
  },
  'write.result-fewer-rows': {
    en: 'The result for {key} takes the place of the last, and the rows fall from {before, number} to {rows, number}',
    pt: 'O resultado para {key} toma o lugar do anterior, e as linhas caem de {before, number} para {rows, number}',
  },
  'write.replaced-file': {
    en: '{name} takes the place of the {before, plural, one {# row} other {# rows}} that came from the earlier {earlier}',
    pt: '{name} substitui {before, plural, one {a linha que veio} other {as # linhas que vieram}} da versão anterior, {earlier}',
  },
  'write.fewer-rows': {
    en: '{name} replaced {earlier}, and its rows fell from {before, number} to {rows, number}. If the publisher did not remove them, download it again.',
    pt: '{name} substituiu {earlier}, e as linhas caíram de {before, number} para {rows, number}. Se não foi o órgão que as retirou, baixe o arquivo de novo.',
  },
  'write.unlisted-rows': {
    en: '{path} has rows that its list of members does not account for',
    pt: '{path} tem linhas que não constam da lista de itens',
  },
  'write.unlisted-rows-hint': {
    en: 'Restore the raw files of all its members, or delete it, and build again.',
    pt: 'Restaure os arquivos brutos de todos os itens, ou apague esse Parquet, e converta de novo.',
  },
  'write.would-lose-column': {
    en: '{path} cannot be rewritten without losing its column {column}',
    pt: '{path} não pode ser regravado sem perder a coluna {column}',
  },
  'write.build-again': { en: 'Build again.', pt: 'Converta de novo.' },
  'write.unknown-type': {
    en: 'Lagoa does not store that type. Build the dataset with {option_force}.',
    pt: 'O Lagoa não grava esse tipo. Converta o conjunto com {option_force}.',
  },
  'write.short-parquet': { en: '{path} is shorter than its footer says', pt: '{path} é menor do que o rodapé informa' },
  'write.miscounted': {
    en: '{path} does not hold the rows that its footer lists',
    pt: '{path} não contém as linhas que o rodapé informa',
  },
  'write.miscounted-hint': {
    en: 'Build the dataset with {option_force}.',
    pt: 'Converta o conjunto com {option_force}.',
  },
  'write.group-rebuilt': {
    en: '{path} could not be read, so it now holds only the members whose raw files were at hand',
    pt: '{path} não pôde ser lido, e agora contém só os itens cujos arquivos brutos estavam disponíveis',
  },
  'write.many-partitions': {
    en: '{file} would fill more than {most, number} partitions',
    pt: '{file} ocuparia mais de {most, number} partições',
  },
  'write.many-partitions-hint': {
    en: 'Partition by a column with fewer distinct values.',
    pt: 'Particione por uma coluna com menos valores distintos.',
  },
  'undo.changed-since': {
    en: '{path} has changed since then, and that change is not kept.',
    pt: '{path} mudou desde então, e essa alteração não está guardada.',
  },
  'undo.changed-since-hint': {
    en: 'The earlier Parquets are the *.parquet.old files in {dir}.',
    pt: 'Os Parquets anteriores são os arquivos *.parquet.old em {dir}.',
  },
  'undo.no-change': {
    en: '{sourceId}/{datasetId} has no change to {action, select, redo {redo} other {undo}}.',
    pt: '{sourceId}/{datasetId} não tem nenhuma alteração para {action, select, redo {refazer} other {desfazer}}.',
  },
  'undo.no-change-hint': {
    en: 'Changes to rows from your own files are kept until lake clean. For raw files, build from: lake select --as-of DAY',
    pt: 'As alterações em linhas dos seus próprios arquivos ficam guardadas até o lake clean. Para arquivos brutos, converta a partir de: lake select --as-of DIA',
  },
})
