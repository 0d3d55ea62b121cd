import { entries } from '../entry.js'

export const sharing = entries({
  'share.bad-address': {
    en: 'Give the bucket as s3://bucket/folder.',
    pt: 'Informe o bucket como s3://bucket/pasta.',
  },
  'share.bad-address-hint': {
    en: "Keys go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and another store's address in {option_endpoint}.",
    pt: 'As chaves vão em AWS_ACCESS_KEY_ID e AWS_SECRET_ACCESS_KEY, e o endereço de outro serviço em {option_endpoint}.',
  },
  'share.bad-endpoint': {
    en: 'The endpoint must start with https:// or http://, and hold no user or password.',
    pt: 'O endpoint deve começar com https:// ou http://, sem usuário nem senha.',
  },
  'share.no-keys': {
    en: 'No keys for the bucket were found.',
    pt: 'Nenhuma chave de acesso ao bucket foi encontrada.',
  },
  'share.no-keys-hint': {
    en: 'Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE. A public bucket is pulled with {option_anonymous}.',
    pt: 'Defina AWS_ACCESS_KEY_ID e AWS_SECRET_ACCESS_KEY, ou AWS_PROFILE. Para um bucket público, use {option_anonymous} no pull.',
  },
  'share.no-bucket': {
    en: 'There is no bucket {name}.',
    pt: 'O bucket {name} não existe.',
  },
  'share.no-bucket-hint': {
    en: "Create it first. For a store other than Amazon's, give {option_endpoint}.",
    pt: 'Crie-o antes. Para um serviço que não seja o da Amazon, informe {option_endpoint}.',
  },
  'share.denied': {
    en: 'The store refuses access to {url} ({code}).',
    pt: 'O serviço recusa o acesso a {url} ({code}).',
  },
  'share.denied-hint': {
    en: 'Check the keys, and that they may list and read there; a push also writes and deletes.',
    pt: 'Confira as chaves e se elas podem listar e ler ali; o push também grava e exclui.',
  },
  'share.other-push': {
    en: 'Another push changed {url} meanwhile.',
    pt: 'Outro push alterou {url} nesse meio-tempo.',
  },
  'share.other-push-hint': {
    en: 'Run it again once that one has ended.',
    pt: 'Execute de novo quando ele terminar.',
  },
  'share.failed': {
    en: '{url} did not answer as expected: {cause}',
    pt: '{url} não respondeu como esperado: {cause}',
  },
  'share.failed-hint': {
    en: 'Run it again: it goes on from what has arrived.',
    pt: 'Execute de novo: ele continua do que já chegou.',
  },
  'share.bad-manifest': {
    en: '{url} is damaged, or was written by a later Lagoa.',
    pt: '{url} está danificado ou foi gravado por um Lagoa mais novo.',
  },
  'share.other-commits': {
    en: 'The receiving copy of {table} has Delta commits that the other lacks.',
    pt: 'A cópia de destino de {table} tem commits Delta que a outra não tem.',
  },
  'share.other-commits-hint': {
    en: 'If it is ahead, copy the other way. If the table was made anew, use another folder or remove that copy.',
    pt: 'Se ela está à frente, copie no sentido contrário. Se a tabela foi refeita, use outra pasta ou remova essa cópia.',
  },
  'share.other-columns': {
    en: '{table} has other columns or revised files, and the receiving side would keep {years} as they were.',
    pt: '{table} tem outras colunas ou arquivos revisados, e o destino ficaria com {years} como estavam.',
  },
  'share.other-columns-hint': {
    en: 'Take those years along, or remove them with {option_prune} and no {option_years}.',
    pt: 'Inclua esses anos ou remova-os com {option_prune}, sem {option_years}.',
  },
  'share.bucket-changed': {
    en: '{url} has files that this lake never had, and the push would replace or remove them: {files}',
    pt: '{url} tem arquivos que este lake nunca teve, e o push os substituiria ou removeria: {files}',
  },
  'share.bucket-changed-hint': {
    en: 'Pull first, or add {option_force} to this same command to replace or remove those files.',
    pt: 'Faça o pull antes, ou acrescente {option_force} a este mesmo comando para substituir ou remover esses arquivos.',
  },
  'share.others-rows': {
    en: 'The push would take from {url} rows that another lake sent, and that this lake has pulled and no longer has: {files}',
    pt: 'O push tiraria de {url} linhas que outro lake enviou, e que este lake recebeu e não tem mais: {files}',
  },
  'share.others-rows-hint': {
    en: 'To take those rows from everyone, add {option_force} to this same command. If a pull was undone by mistake, run: {command}',
    pt: 'Para tirar essas linhas de todos, acrescente {option_force} a este mesmo comando. Se um pull foi desfeito por engano, rode: {command}',
  },
  'share.lake-changed': {
    en: '{dir} has files that did not come from this bucket, and the pull would replace or remove them: {files}',
    pt: '{dir} tem arquivos que não vieram deste bucket, e o pull os substituiria ou removeria: {files}',
  },
  'share.lake-changed-hint': {
    en: 'Push them, pull into another lake, or give {option_force}, which `lake undo` can take back.',
    pt: 'Envie-os com push, use outro lake, ou use {option_force}, que `lake undo` pode desfazer.',
  },
  'share.own-delta-rows': {
    en: 'The pull would delete files that this lake wrote, and that {dir} still reads. The sender has replaced and vacuumed them: {files}',
    pt: 'O pull excluiria arquivos que este lake gravou, e que {dir} ainda lê. A origem os substituiu e os removeu com vacuum: {files}',
  },
  'share.delta-no-undo': {
    en: "A pull of a Delta table cannot be undone. Pull into another lake, or copy the table's folder and then add {option_force} to this same command.",
    pt: 'O pull de uma tabela Delta não pode ser desfeito. Use outro lake, ou copie a pasta da tabela e depois acrescente {option_force} a este mesmo comando.',
  },
  'share.changing': {
    en: '{table} kept changing while it was being copied.',
    pt: '{table} continuou mudando enquanto era copiado.',
  },
  'share.changing-hint': {
    en: 'Run it again once the build has ended.',
    pt: 'Execute de novo quando o build terminar.',
  },
  'share.damaged': {
    en: '{url} is missing, or is not the file that was pushed.',
    pt: '{url} não existe ou não é o arquivo que foi enviado.',
  },
  'share.damaged-hint': {
    en: 'Push it again, with {option_force}, from a lake that has it.',
    pt: 'Envie-o de novo, com {option_force}, a partir de um lake que o tenha.',
  },
  'share.too-large': {
    en: '{path} has over 5 GB, which is the most that a push sends as one file.',
    pt: '{path} tem mais de 5 GB, o máximo que o push envia em um arquivo.',
  },
  'share.outside-table': {
    en: 'The log of {dir} names {path} by a path of this machine, so a copy could not be read.',
    pt: 'O log de {dir} indica {path} por um caminho desta máquina, e uma cópia não poderia ser lida.',
  },
  'share.lake-is-table': {
    en: '{lakeDir} is a Delta table. Give the folder above it as the lake.',
    pt: '{lakeDir} é uma tabela Delta. Informe a pasta acima dela como lake.',
  },
  'share.no-tables': {
    en: "{place} has no table of Lagoa's.",
    pt: '{place} não tem nenhuma tabela do Lagoa.',
  },
  'share.no-table': {
    en: '{place} has no table {name}.',
    pt: '{place} não tem a tabela {name}.',
  },
  'share.no-years': {
    en: '{place} has nothing of those years.',
    pt: '{place} não tem nada desses anos.',
  },
  'report.pull-replaced': {
    en: '{rows, plural, one {# earlier row} other {# earlier rows}} {dryRun, select, true {would leave or be replaced.} other {left or gave way to new ones. To go back: {command}}}',
    pt: '{dryRun, select, true {Linhas anteriores que sairiam ou seriam substituídas: {rows, number}.} other {Linhas anteriores que saíram ou foram substituídas: {rows, number}. Para voltar atrás: {command}}}',
  },
  'report.pull-versions': {
    en: 'The commits after version {version}, which the lake had, changed or deleted {rows, plural, one {# row} other {# rows}}.',
    pt: 'Os commits posteriores à versão {version}, que o lake tinha, alteraram ou excluíram {rows, plural, one {# linha} other {# linhas}}.',
  },
  'report.moved': {
    en: '{sent, plural, one {# file} other {# files}} ({bytes, number, bytes}); removed: {removed, number}; unchanged: {unchanged, number}',
    pt: '{sent, plural, =0 {0 arquivos} one {# arquivo} other {# arquivos}} ({bytes, number, bytes}); removidos: {removed, number}; inalterados: {unchanged, number}',
  },
  'report.mirrored': {
    en: '{dryRun, select, true {Dry run. To change} other {Changed}}: {changed, number} of {tables, plural, one {# table} other {# tables}}, {bytes, number, bytes} {direction, select, push {to} other {from}} {url}',
    pt: '{dryRun, select, true {Simulação. A alterar} other {Alteradas}}: {changed, number} de {tables, plural, one {# tabela} other {# tabelas}}, {bytes, number, bytes} {direction, select, push {para} other {de}} {url}',
  },
  'help.push': {
    en: 'mirror the lake, or part of it, to an S3 bucket',
    pt: 'espelha o lake, ou parte dele, em um bucket S3',
  },
  'help.pull': {
    en: 'mirror a pushed lake, or part of it, from an S3 bucket',
    pt: 'traz de um bucket S3 um lake enviado, ou parte dele',
  },
  'flag.bucket': {
    en: 'where the lake lies in the bucket',
    pt: 'onde o lake fica no bucket',
  },
  'flag.share-years': {
    en: 'only these years of the datasets that have years, such as 2019-2021,2023',
    pt: 'só estes anos dos conjuntos que têm anos, como 2019-2021,2023',
  },
  'flag.share-prune': {
    en: 'also remove whole years that the sending side lacks',
    pt: 'remove também os anos inteiros que a origem não tem',
  },
  'flag.share-force': {
    en: 'write over what was changed on the receiving side',
    pt: 'sobrescreve o que foi alterado no destino',
  },
  'flag.share-dry-run': {
    en: 'show what would be sent and removed',
    pt: 'mostra o que seria enviado e removido',
  },
  'flag.endpoint': {
    en: "the address of a store other than Amazon's (default: $AWS_ENDPOINT_URL)",
    pt: 'o endereço de um serviço que não seja o da Amazon (padrão: $AWS_ENDPOINT_URL)',
  },
  'flag.anonymous': {
    en: 'send no keys, for a public bucket',
    pt: 'não envia chaves, para um bucket público',
  },
  'report.years-kept': {
    en: 'the receiving side keeps its own {years}',
    pt: 'o destino mantém o que já tinha de {years}',
  },
})
