import { entries } from '../entry.js'

export const lake = entries({
  'input.repack': {
    en: 'Unpack it, check its members and their names, and pack it again.',
    pt: 'Descompacte-o, confira os itens e os nomes deles e compacte-o de novo.',
  },
  'input.member-unplaced': {
    en: '{file} holds {member}, whose name fits {fitsTwo, select, true {two partitions} other {no partition}}',
    pt: '{file} contém {member}, cujo nome {fitsTwo, select, true {serve para duas partições} other {não serve para nenhuma partição}}',
  },
  'input.member-missing': { en: '{file} has no table in {members}', pt: '{file} não tem nenhuma tabela em {members}' },
  'input.few-columns': {
    en: '{table} has fewer than {fewestColumns} columns; its header starts {start}',
    pt: '{table} tem menos de {fewestColumns} colunas; o cabeçalho começa com {start}',
  },
  'input.few-columns-hint': {
    en: 'Check that it has a header, with ";", ",", "|" or a tab between the names.',
    pt: 'Confira se há um cabeçalho, com ";", ",", "|" ou tabulação entre os nomes.',
  },
  'input.ragged-row': {
    en: '{file}{inMember, select, true {, member {member}} other {}}, line {line} is not a row of its table: {cause}',
    pt: 'A linha {line} de {file}{inMember, select, true {, item {member},} other {}} não se encaixa na tabela: {cause}',
  },
  'input.no-reader': { en: '{moduleUrl} does not export readTables', pt: '{moduleUrl} não exporta readTables' },
  'input.changed-on-purpose': {
    en: 'If it was changed on purpose, delete its manifest.',
    pt: 'Se ele foi alterado de propósito, apague o manifesto dele.',
  },
  'input.changed': { en: '{file} changed while it was being read', pt: '{file} mudou enquanto era lido' },
  'lake.run-again': { en: 'Run the command again.', pt: 'Rode o comando de novo.' },
  'input.other-digest': {
    en: '{file} does not have the SHA-256 that its manifest records',
    pt: '{file} não tem o SHA-256 registrado no manifesto',
  },
  'input.short': {
    en: '{file} has {size, plural, one {# byte} other {# bytes}}, but its manifest records {recorded, number}',
    pt: '{file} tem {size, plural, one {# byte} other {# bytes}}, mas o manifesto registra {recorded, number}',
  },
  'lake.unreadable': { en: '{path} cannot be read: {cause}', pt: '{path} não pode ser lido: {cause}' },
  'lake.unreadable-hint': {
    en: 'Restore its raw file and build again, or delete it.',
    pt: 'Restaure o arquivo bruto e converta de novo, ou apague esse Parquet.',
  },
  'lake.busy': {
    en: '{dir} changes faster than it can be listed.',
    pt: '{dir} muda tão depressa que não dá tempo de listar os arquivos.',
  },
  'lake.busy-hint': {
    en: 'Run the command again when its writer has ended.',
    pt: 'Rode o comando de novo quando a gravação terminar.',
  },
  'descriptor.no-field': { en: 'it has no {field}.', pt: 'falta {field}.' },
  'descriptor.bad-field': {
    en: '{field} is {value}, not {kind, select, layout {{layout}, the only layout that this release reads} names {a list of names} object {an object} integer {an integer} other {text}}.',
    pt: '{field} é {value}, e deveria ser {kind, select, layout {{layout}, o único formato que esta versão lê} names {uma lista de nomes} object {um objeto} integer {um número inteiro} other {um texto}}.',
  },
  'descriptor.not-json': { en: 'it is not JSON.', pt: 'não é JSON.' },
  'descriptor.invalid': {
    en: '{path} is not a valid descriptor: {cause}',
    pt: '{path} não é um descritor válido: {cause}',
  },
  'descriptor.invalid-hint': {
    en: 'Correct the file, or delete it and build the dataset again.',
    pt: 'Corrija o arquivo, ou apague-o e converta o conjunto de novo.',
  },
  'descriptor.repeated-key': {
    en: '{dataset} has the partition key {key} twice.',
    pt: '{dataset} tem a chave de partição {key} duas vezes.',
  },
  'descriptor.stray-type': {
    en: '{dataset} gives a partition type to {key}, which is not a partition key.',
    pt: '{dataset} dá um tipo de partição a {key}, que não é chave de partição.',
  },
  'descriptor.bad-source': {
    en: '{dataset} has the partition source {value}, not "file" or "rows".',
    pt: 'A origem das partições de {dataset} é {value}, e deveria ser "file" ou "rows".',
  },
  'intent.other-version': { en: 'its format_version is not 1', pt: 'o format_version não é 1' },
  'intent.path-outside': { en: 'a path leaves the dataset', pt: 'um dos caminhos sai do conjunto' },
  'intent.damaged': { en: 'it is damaged', pt: 'está danificado' },
  'intent.unusable': { en: '{path} cannot be used: {fault}', pt: '{path} não pode ser usado: {fault}' },
  'intent.unusable-hint': {
    en: 'Use the release that wrote it, or restore the dataset from a copy.',
    pt: 'Use a versão que o gravou ou restaure o conjunto de uma cópia.',
  },
  'writer.stamped-key': {
    en: 'The key {key} has a stamp or an extension. Give another key.',
    pt: 'A chave {key} tem carimbo de data ou extensão. Informe outra chave.',
  },
  'writer.hidden-key': {
    en: 'The key {key} starts with "_", and PyArrow skips such files. Give another key.',
    pt: 'A chave {key} começa com "_", e o PyArrow ignora arquivos assim. Informe outra chave.',
  },
  'writer.origin-kind': {
    en: 'originKind is "raw" or "file", not {value}.',
    pt: 'originKind deve ser "raw" ou "file", e não {value}.',
  },
  'writer.no-file': { en: 'There is no file at {path}.', pt: 'Não há nenhum arquivo em {path}.' },
  'writer.no-key': { en: 'Give the result an origin or a key.', pt: 'Informe origin ou key para o resultado.' },
  'writer.bad-partition': { en: '{fault}.', pt: '{fault}.' },
  'writer.group-by-rows': {
    en: 'A grouped file cannot take its partitions from the rows.',
    pt: 'Um arquivo agrupado não pode tirar as partições das linhas.',
  },
  'writer.member-column': {
    en: '{name} cannot name a member column: use lower snake case, and no partition key or footer field.',
    pt: '{name} não serve como nome de coluna de item: use minúsculas e "_", sem repetir uma chave de partição nem um campo do rodapé.',
  },
  'writer.polars-failed': {
    en: 'Polars failed to produce {key}: {cause}',
    pt: 'O Polars não conseguiu produzir {key}: {cause}',
  },
  'layout.bad-id': {
    en: '{id} cannot name a source or a dataset.',
    pt: '{id} não serve como nome de fonte nem de conjunto de dados.',
  },
  'layout.bad-id-hint': {
    en: 'Start with an ASCII letter or a digit, and go on with those, ".", "_" and "-".',
    pt: 'Use só letras sem acento, dígitos, ".", "_" e "-", começando por letra ou dígito.',
  },
  'layout.bad-type': { en: '{name} is not a partition type.', pt: '{name} não é um tipo de partição.' },
  'layout.bad-type-hint': { en: 'Use one of: {types}.', pt: 'Use um destes: {types}.' },
  'layout.bad-key': { en: '{key} cannot be a partition key.', pt: '{key} não serve como chave de partição.' },
  'layout.bad-key-hint': {
    en: 'Start with a lower-case ASCII letter, and go on with those, digits and "_".',
    pt: 'Use só letras minúsculas sem acento, dígitos e "_", começando por letra.',
  },
  'layout.bad-value': {
    en: '{value} cannot be a value of the partition {key}.',
    pt: '{value} não serve como valor da partição {key}.',
  },
  'layout.bad-value-hint': {
    en: 'A partition value holds only ASCII letters, digits, ".", "_" and "-".',
    pt: 'Um valor de partição só pode ter letras sem acento, dígitos, ".", "_" e "-".',
  },
  'layout.unknown-key': {
    en: '{key} is not a partition key of the dataset, which has {count, plural, =0 {none} other {{keys}}}.',
    pt: '{key} não é chave de partição do conjunto, que {count, plural, =0 {não tem nenhuma} other {tem {keys}}}.',
  },
  'layout.bad-file-key': {
    en: '{key} cannot name a Parquet file.',
    pt: '{key} não serve como nome de arquivo Parquet.',
  },
  'layout.bad-file-key-hint': {
    en: 'A file key is not empty, does not start with a dot and holds no slash.',
    pt: 'A chave de um arquivo não pode ser vazia, começar com ponto nem conter barra.',
  },
  'layout.bad-part': {
    en: '{key} cannot have a part {part}: parts go from 1 to {most}.',
    pt: '{key} não pode ter uma parte {part}: as partes vão de 1 a {most}.',
  },
  'layout.bad-part-hint': { en: 'Ask for larger parts.', pt: 'Peça partes maiores.' },
  'lake.is-delta': {
    en: '{dir} is a Delta table, not a dataset.',
    pt: '{dir} é uma tabela Delta, e não um conjunto de dados.',
  },
  'lake.is-delta-hint': {
    en: 'Only its log tells which of its files count. Read it with lagoa query.',
    pt: 'Só o log dela diz quais arquivos valem. Leia-a com lagoa query.',
  },
  'clash.dataset-dataset': {
    en: 'The dataset {name} would be {alias} in SQL, which is {other}.',
    pt: 'O conjunto {name} se chamaria {alias} no SQL, que já é o nome de {other}.',
  },
  'clash.dataset-dataset-hint': {
    en: 'Write to that one, or give this one another name.',
    pt: 'Grave naquele ou dê outro nome a este.',
  },
  'clash.dataset-delta-hint': {
    en: 'Give the dataset another name, or move the folder {dir} out of the lake.',
    pt: 'Dê outro nome ao conjunto ou tire a pasta {dir} do lake.',
  },
  'clash.shared-folder': {
    en: 'The dataset {name} would share a folder with the Delta table {dir}.',
    pt: 'O conjunto {name} dividiria uma pasta com a tabela Delta {dir}.',
  },
  'clash.dataset-delta': {
    en: 'The dataset {name} would be {alias} in SQL, which is the Delta table {dir}.',
    pt: 'O conjunto {name} se chamaria {alias} no SQL, que já é o nome da tabela Delta {dir}.',
  },
  'clash.delta-dataset': {
    en: 'The Delta table {dir} would be {name} in SQL, which is the dataset {other}.',
    pt: 'A tabela Delta {dir} se chamaria {name} no SQL, que já é o nome do conjunto {other}.',
  },
  'clash.delta-dataset-hint': {
    en: 'Give the table another name, or first drop the dataset: lagoa lake drop {dataset} --lake {lake}',
    pt: 'Dê outro nome à tabela ou remova antes o conjunto: lagoa lake drop {dataset} --lake {lake}',
  },
  'clash.delta-delta': {
    en: 'The Delta table {dir} would be {name} in SQL, which is the Delta table {other}.',
    pt: 'A tabela Delta {dir} se chamaria {name} no SQL, que já é o nome da tabela Delta {other}.',
  },
  'clash.delta-delta-hint': {
    en: 'Give it another name, or move that one out of the lake.',
    pt: 'Dê outro nome a ela ou tire a outra do lake.',
  },
  'provenance.malformed-members': {
    en: 'the footer key {key} is malformed',
    pt: 'a lista de itens do rodapé, {key}, está malformada',
  },
  'provenance.malformed-key': {
    en: 'the footer key {key} is malformed',
    pt: 'a chave {key} do rodapé está malformada',
  },
  'lake.bad-rejects-hint': {
    en: 'Delete it, or build the dataset with {option_force} to write it again.',
    pt: 'Apague-o, ou converta o conjunto com {option_force} para gravá-lo de novo.',
  },
  'lake.bad-rejects': { en: '{path} is not JSON Lines', pt: '{path} não está em JSON Lines' },
  'lake.absent': { en: 'There is no lake at {dir}.', pt: 'Não há nenhum lake em {dir}.' },
  'lake.absent-hint': {
    en: 'Give its folder with {option_lakeDir}, or make one with: lagoa lake build --input RAW',
    pt: 'Informe a pasta dele com {option_lakeDir} ou crie um com: lagoa lake build --input ACERVO',
  },
  'lake.ambiguous-name': {
    en: 'The name {name} can mean {datasets}.',
    pt: 'O nome {name} pode se referir a {datasets}.',
  },
  'lake.write-in-full': { en: 'Write {names}.', pt: 'Escreva {names}.' },
  'lake.rename-one': {
    en: 'Rename the folder of one, or give a dataset its own alias in its _dataset.json.',
    pt: 'Renomeie a pasta de um deles ou dê a um conjunto outro alias no _dataset.json dele.',
  },
  'lake.no-dataset-at': { en: 'There is no dataset at {dir}.', pt: 'Não há nenhum conjunto de dados em {dir}.' },
  'lake.no-dataset-at-hint': { en: 'See: lagoa lake list', pt: 'Veja: lagoa lake list' },
})
