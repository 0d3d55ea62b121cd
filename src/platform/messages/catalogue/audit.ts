import { entries } from '../entry.js'

export const audit = entries({
  'audit.no-lake-hint': {
    en: 'Give its folder with {option_lake}, or make one with: lagoa lake build --input RAW',
    pt: 'Informe a pasta dele em {option_lake} ou crie um com: lagoa lake build --input ACERVO',
  },
  'audit.stale-raw-files': {
    en: 'bruto local desatualizado: the lake agrees with the ledger, so download again {files}.',
    pt: 'bruto local desatualizado: o lake confere com o ledger, então baixe de novo {files}.',
  },
  'audit.unconverted-sources': {
    en: 'Sources with neither a converter nor a folder in the lake were not checked: {sources}.',
    pt: 'As fontes sem conversor e sem pasta no lake não foram verificadas: {sources}.',
  },
  'audit.step-skipped': { en: 'skipped, as asked', pt: 'etapa pulada, a pedido' },
  'audit.step-without-raw-side': {
    en: 'skipped: neither {option_inputDir} nor {option_ledger} was given',
    pt: 'etapa pulada: falta informar {option_inputDir} ou {option_ledger}',
  },
  'audit.every-page': { en: 'every page', pt: 'todas as páginas' },
  'audit.readers': {
    en: '{count, plural, =0 {no dataset could be given to the readers} other {{readers}}}',
    pt: '{count, plural, =0 {nenhum conjunto pôde ser passado aos leitores} other {{readers}}}',
  },
  'audit.no-lake': { en: 'There is no lake at {lakeDir}.', pt: 'Não há um lake em {lakeDir}.' },
  'audit.pages-without-integrity': {
    en: '{option_allPages} and skipping the integrity check contradict each other.',
    pt: 'Não é possível usar {option_allPages} e pular a verificação de integridade ao mesmo tempo.',
  },
  'audit.unknown-source': {
    en: 'Neither the lake nor the raw files have a source named {name}.',
    pt: 'Nem o lake nem os arquivos brutos têm uma fonte chamada {name}.',
  },
  'audit.no-dataset': {
    en: 'The audit found no dataset in {lakeDir}.',
    pt: 'A auditoria não encontrou nenhum conjunto de dados em {lakeDir}.',
  },
  'audit.empty-folder': {
    en: 'The audit found no dataset in this folder.',
    pt: 'A auditoria não encontrou nenhum conjunto de dados nesta pasta.',
  },
  'audit.table-not-checked': {
    en: '{path} was not checked. {reason}',
    pt: 'A tabela {path} não foi verificada. {reason}',
  },
  'audit.build-unfinished': {
    en: '{source}/_em-atualizacao.json says that a build began and has not finished.',
    pt: '{source}/_em-atualizacao.json indica que uma conversão começou e não terminou.',
  },
  'audit.build-record-unreadable': {
    en: '{source}/_build.json cannot be read.',
    pt: 'Não foi possível ler {source}/_build.json.',
  },
  'audit.build-record-stale': {
    en: '{source}/_build.json no longer describes {files}.',
    pt: '{source}/_build.json não corresponde mais a {files}.',
  },
  'audit.absent-states': {
    en: 'states that a neighbouring period has are without a raw file in {periods}',
    pt: 'UFs presentes em um período vizinho estão sem arquivo bruto em {periods}',
  },
  'audit.lossy-column': {
    en: '{file}: {nulls, plural, one {# value of {column} failed its} other {# values of {column} failed their}} cast, in a Parquet of {rows, plural, one {# row} other {# rows}}.',
    pt: '{file}: a conversão de tipo falhou em {nulls, plural, one {# valor} other {# valores}} de {column}, em um Parquet de {rows, plural, one {# linha} other {# linhas}}.',
  },
  'audit.sync-unfinished': { en: 'the sync did not finish', pt: 'a sincronização não terminou' },
  'audit.stale-in-lake': {
    en: 'the lake has an earlier version, or was built by other rules',
    pt: 'o lake tem uma versão anterior, ou foi convertido com outras regras',
  },
  'audit.new-version-missing': { en: 'its new version: {reason}', pt: 'a nova versão: {reason}' },
  'audit.later-version': { en: 'the publisher has a later version', pt: 'o órgão tem uma versão mais nova' },
  'audit.no-source-folder-hint': {
    en: 'Give the folder of {sourceId} with {option_inputDir}, or fill it with: lagoa {sourceId} sync',
    pt: 'Informe a pasta de {sourceId} em {option_inputDir} ou baixe os arquivos com: lagoa {sourceId} sync',
  },
  'audit.no-source-folder': { en: 'The folder {inputDir} does not exist.', pt: 'A pasta {inputDir} não existe.' },
  'finding.the-file': { en: 'the file', pt: 'o arquivo' },
  'finding.its-member': { en: 'its member {member}', pt: 'o item {member}' },
  'finding.rows-differ': {
    en: '{subject} has {rows, plural, one {# row} other {# rows}}, but {written, plural, one {# was} other {# were}} written',
    pt: '{subject} tem {rows, plural, one {# linha} other {# linhas}}, mas {written, plural, one {# foi gravada} other {# foram gravadas}}',
  },
  'finding.rows-unaccounted': {
    en: '{subject} does not account for its {read, plural, one {# row} other {# rows}} read: {written, number} written, {rejected, number} rejected, {dropped, number} dropped',
    pt: '{subject} não fecha a conta de {read, plural, one {# linha lida} other {# linhas lidas}}: {written, plural, one {# gravada} other {# gravadas}}, {rejected, plural, one {# rejeitada} other {# rejeitadas}}, {dropped, plural, one {# descartada} other {# descartadas}}',
  },
  'finding.members-differ': {
    en: 'its members add up to {inMembers, plural, one {# row} other {# rows}}, but it has {rows, number}',
    pt: 'os itens somam {inMembers, plural, one {# linha} other {# linhas}}, mas o arquivo tem {rows, number}',
  },
  'finding.no-origin': {
    en: '{grouped, select, true {its member {key}} other {its footer}} has no {absent, select, both {origin_file or origin_sha256} other {{absent}}}',
    pt: '{grouped, select, true {o item {key}} other {o rodapé}} não tem {absent, select, both {origin_file nem origin_sha256} other {{absent}}}',
  },
  'finding.unreadable': { en: 'it cannot be read: {reason}', pt: 'não pode ser lido: {reason}' },
  'finding.unknown-codec': { en: 'its codec {codec} is unknown', pt: 'o codec {codec} é desconhecido' },
  'finding.short-row-group': {
    en: 'a row group has {values, number} of its {rows, number} rows',
    pt: 'um grupo de linhas tem só {values, number} das {rows, number} que declara',
  },
  'finding.page-undecodable': {
    en: 'a page in {codec} cannot be decompressed',
    pt: 'não foi possível descompactar uma página em {codec}',
  },
  'finding.page-header': { en: 'a page header is damaged', pt: 'o cabeçalho de uma página está danificado' },
  'finding.page-crc': { en: 'a page fails its CRC', pt: 'o CRC de uma página não confere' },
  'finding.no-magic': { en: 'it does not start with PAR1', pt: 'o arquivo não começa com PAR1' },
  'finding.held-twice': {
    en: 'it holds {file}, and so does {others}',
    pt: 'contém {file}, que também está em {others}',
  },
  'finding.partly-in-lake': {
    en: 'only part of {file} is in the lake, which lacks or cannot read {missing}',
    pt: 'só parte de {file} está no lake, que não tem ou não consegue ler {missing}',
  },
  'finding.file-in': { en: '{file} in {path}', pt: '{file} em {path}' },
  'finding.two-versions': {
    en: 'it holds {file}, and the lake also holds another version of it: {rivals}',
    pt: 'contém {file}, e o lake também tem outra versão dele: {rivals}',
  },
  'finding.displaced': {
    en: 'it holds {file}, whose rows are also in {rivals}',
    pt: 'contém {file}, cujas linhas também estão em {rivals}',
  },
  'finding.mixed-parts': {
    en: '{files} share a key but come from different conversions',
    pt: '{files} têm a mesma chave, mas vêm de conversões diferentes',
  },
  'finding.misnamed': {
    en: 'it holds {file}, which is not what its name says: {contradiction}',
    pt: 'contém {file}, que não é o que o nome diz: {contradiction}',
  },
  'finding.keys-as-in': { en: '{keys} (as in {partition})', pt: '{keys} (como em {partition})' },
  'finding.no-keys': { en: 'no partition', pt: 'nenhuma partição' },
  'finding.mixed-partitions': {
    en: 'its Parquets lie under different partition keys: {examples}',
    pt: 'os Parquets estão sob chaves de partição diferentes: {examples}',
  },
  'finding.origin-absent': {
    en: 'its origin {file} is not in the {isLedger, select, true {ledger} other {raw archive}}',
    pt: 'a origem {file} não está no {isLedger, select, true {ledger} other {acervo}}',
  },
  'finding.origin-changed': {
    en: 'its origin {file} had the SHA-256 {was}…, and the {isLedger, select, true {ledger} other {raw archive}} has {now}…',
    pt: 'a origem {file} tinha o SHA-256 {was}…, e o {isLedger, select, true {ledger} other {acervo}} tem {now}…',
  },
  'finding.origin-superseded': {
    en: 'its origin is {file}, and the {isLedger, select, true {ledger} other {raw archive}} has {current}, {isOlder, select, true {an older} other {a newer}} version with other content',
    pt: 'a origem é {file}, e o {isLedger, select, true {ledger} other {acervo}} tem {current}, uma versão mais {isOlder, select, true {antiga} other {nova}} e com outro conteúdo',
  },
  'finding.rows-in-common': { en: 'it has rows in common with {others}', pt: 'tem linhas em comum com {others}' },
  'finding.overlap': {
    en: 'it holds {file}, which has rows in common with {others}',
    pt: 'contém {file}, que tem linhas em comum com {others}',
  },
  'finding.broken-link': {
    en: 'it links to {target}, which does not exist, so whatever it held is missing from the lake',
    pt: 'aponta para {target}, que não existe, então o que havia ali está faltando no lake',
  },
  'finding.open-commit': {
    en: 'a change of it has not finished, so nothing else in {source} was checked',
    pt: 'uma alteração do conjunto não terminou, então nada mais foi verificado em {source}',
  },
  'finding.outside-datasets': {
    en: 'it is a Parquet outside any <source>/<dataset>/',
    pt: 'é um Parquet fora de qualquer <fonte>/<conjunto>/',
  },
  'finding.hidden-parquet': {
    en: 'it is hidden, yet readers that match **/*.parquet take it for data',
    pt: 'está oculto, mas os leitores que buscam **/*.parquet o tratam como dado',
  },
  'finding.leftover': {
    en: 'it is left from a write that has not finished',
    pt: 'sobrou de uma gravação que não terminou',
  },
  'finding.refused': { en: 'a build refuses it: {refusal}', pt: 'a conversão o recusa: {refusal}' },
  'finding.no-parquet-because': {
    en: 'it has no Parquet in {source}/{dataset}, and {obstacle}',
    pt: 'não tem Parquet em {source}/{dataset}, e {obstacle}',
  },
  'finding.no-parquet': { en: 'it has no Parquet in {source}/{dataset}', pt: 'não tem Parquet em {source}/{dataset}' },
  'finding.unplaced': {
    en: 'it has no Parquet, and no converter here can place it',
    pt: 'não tem Parquet, e nenhum conversor instalado o reconhece',
  },
  'finding.part-left-out': {
    en: 'the publisher lists it ({slice}), and the input has only the other parts',
    pt: 'o órgão o publica ({slice}), e a pasta de entrada só tem as outras partes',
  },
  'finding.never-arrived': {
    en: '{isNewer, select, true {its new version} other {it}}{slice} was asked for and never arrived: {reason}',
    pt: '{isNewer, select, true {a nova versão{slice} foi pedida} other {o arquivo{slice} foi pedido}} e nunca chegou: {reason}',
  },
  'finding.not-listed': {
    en: 'the last sync could not list {dataset}: {reason}',
    pt: 'a última sincronização não conseguiu listar {dataset}: {reason}',
  },
  'finding.missing-part': {
    en: 'it is missing, and other parts of the same whole are there',
    pt: 'está faltando, embora as outras partes do mesmo arquivo estejam presentes',
  },
  'repair.to-split-tables': { en: 'To keep a dataset for each table', pt: 'Para ficar com um conjunto por tabela' },
  'repair.to-take-out': { en: 'To take it out', pt: 'Para retirá-lo' },
  'repair.unless-name-is-right': {
    en: 'If its name is right, build with {option_trustNames}. If not',
    pt: 'Se o nome estiver certo, converta com {option_trustNames}. Se não estiver',
  },
  'repair.or-do-without': {
    en: '{isLedger, select, true {Export the ledger again} other {Put its raw file back in the input}}. To do without it instead',
    pt: '{isLedger, select, true {Exporte o ledger de novo} other {Devolva o arquivo bruto à pasta de entrada}}. Se preferir ficar sem o arquivo',
  },
  'repair.to-convert-again': { en: 'To convert it again', pt: 'Para converter de novo' },
  'repair.unless-ledger-is-stale': {
    en: 'If the ledger is out of date, refresh it. Otherwise put its version of {path} in the view. To convert it',
    pt: 'Se o ledger estiver desatualizado, atualize-o. Caso contrário, ponha na seleção a versão de {path} que ele indica. Para convertê-la',
  },
  'repair.unless-archive-is-stale': {
    en: 'If the raw archive is out of date, refresh it. Otherwise',
    pt: 'Se o acervo estiver desatualizado, atualize-o. Caso contrário',
  },
  'repair.to-keep': { en: 'To keep {files}', pt: 'Para ficar com {files}' },
  'repair.to-keep-one-side': { en: 'To keep one side', pt: 'Para ficar com um dos lados' },
  'repair.to-mend': { en: 'To mend it', pt: 'Para corrigir' },
  'repair.delete-leftover': {
    en: 'Make sure that no build is running, then delete {path}',
    pt: 'Confira se não há conversão em andamento e apague {path}',
  },
  'repair.mount-or-give-up': {
    en: 'Mount its disk. If it is gone for good, with any rows that no raw file can make again',
    pt: 'Monte o disco para onde ele aponta. Se o disco se perdeu de vez, junto com as linhas que nenhum arquivo bruto pode refazer',
  },
  'repair.to-roll-back': {
    en: 'If no writer is running, to go back to the rows before that change',
    pt: 'Se nada estiver gravando no conjunto, para voltar às linhas de antes dessa alteração',
  },
  'repair.to-write-again': { en: 'To write it again', pt: 'Para gravá-lo de novo' },
  'repair.restore-table': {
    en: 'Restore the table from a copy. Otherwise, so that its sync or pipeline fills it anew',
    pt: 'Restaure a tabela de uma cópia. Se não houver cópia, para que a sincronização ou o pipeline a preencha de novo',
  },
  'repair.earlier-versions': { en: 'its earlier versions', pt: 'suas versões anteriores' },
  'repair.out-of-input': { en: 'move {paths} out of the input', pt: 'tire {paths} da pasta de entrada' },
  'repair.out-of-lake': { en: 'move {paths} out of the lake', pt: 'mova {paths} para fora do lake' },
  'repair.run': { en: 'run: {commands}', pt: 'rode: {commands}' },
  'repair.then': { en: 'then {action}', pt: 'depois {action}' },
  'repair.steps-with-loss': {
    en: '{aim} (the rows of {lost} leave the lake), {actions}',
    pt: '{aim} (as linhas de {lost} saem do lake), {actions}',
  },
  'repair.steps': { en: '{aim}, {actions}', pt: '{aim}, {actions}' },
  'repair.ask-for-input': {
    en: 'audit again with {option_inputDir}, the folder of the raw files: that audit prints the command.',
    pt: 'audite de novo com {option_inputDir}, a pasta dos arquivos brutos: essa auditoria mostra o comando.',
  },
  'repair.ask-for-archive': {
    en: "audit again with this view's raw archive as {option_inputDir}: that audit prints the command.",
    pt: 'audite de novo com o acervo desta seleção em {option_inputDir}: essa auditoria mostra o comando.',
  },
  'repair.add-select-options': {
    en: 'add any options that you give to select',
    pt: 'acrescente as opções que você costuma passar ao select',
  },
  'repair.put-mirror': {
    en: 'Replace {placeholder} with the address of your mirror, which is not shown because it may hold a password.',
    pt: 'Troque {placeholder} pelo endereço do seu espelho, que não é exibido porque pode conter uma senha.',
  },
  'repair.to-fetch': { en: 'To fetch it', pt: 'Para baixá-lo' },
  'repair.ingest-again': {
    en: 'ingest a file of {name} again.',
    pt: 'importe de novo um arquivo de {name}.',
  },
  'repair.write-with-its-tool': {
    en: 'write {name} again with the tool that made it.',
    pt: 'grave {name} de novo com a ferramenta que o criou.',
  },
  'repair.select-puts-back': {
    en: 'Select will put back what its {option_exclude} does not list: {files}.',
    pt: 'O select vai repor o que não estiver na lista de {option_exclude}: {files}.',
  },
  'repair.its-origin': { en: 'what it was made from', pt: 'o arquivo que lhe deu origem' },
  'repair.cannot-be-remade': {
    en: 'No build can make its rows again: restore it from a backup, or {isConverted, select, true {put {from} in the input and audit again} other {ingest or write {from} again with {option_force}}}. To do without them',
    pt: 'Nenhuma conversão consegue refazer essas linhas: restaure o arquivo de um backup ou {isConverted, select, true {ponha {from} na pasta de entrada e audite de novo} other {importe ou grave {from} de novo, com {option_force}}}. Para ficar sem elas',
  },
  'repair.to-restore': {
    en: 'To convert it again{isGrouped, select, true {, with only the members that the input has} other {}}{isForced, select, true { (to spare the rest, move this file away and omit {option_force})} other {}}',
    pt: 'Para converter de novo{isGrouped, select, true {, só com os itens que estão na pasta de entrada} other {}}{isForced, select, true { (para não reconverter o resto, tire este arquivo do lake e omita {option_force})} other {}}',
  },
  'repair.put-raw-files': {
    en: 'put its raw files in the input and audit again.',
    pt: 'ponha os arquivos brutos dele na pasta de entrada e audite de novo.',
  },
  'repair.or-except': {
    en: 'If it should have none, add the line {line} to the list given to {option_exceptions}.',
    pt: 'Se ele não deve ter Parquet, acrescente a linha {line} à lista informada em {option_exceptions}.',
  },
  'repair.rename': {
    en: "Give it its publisher's name and folder, or convert it with another tool.",
    pt: 'Dê a ele o nome e a pasta que o órgão usa, ou converta-o com outra ferramenta.',
  },
  'repair.except-or-convert': {
    en: 'If it should have none, add its path to the list given to {option_exceptions}. To convert it',
    pt: 'Se ele não deve ter Parquet, acrescente o caminho dele à lista informada em {option_exceptions}. Para convertê-lo',
  },
  'repair.if-it-never-comes': {
    en: 'If it will never come, add the line {line} to the list given to {option_exceptions}.',
    pt: 'Se ele nunca vai chegar, acrescente a linha {line} à lista informada em {option_exceptions}.',
  },
  'repair.bad-listing': {
    en: 'The next sync writes it again. Until then, move {path} out of the input',
    pt: 'A próxima sincronização a grava de novo. Até lá, tire {path} da pasta de entrada',
  },
})
