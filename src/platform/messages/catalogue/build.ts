import { entries } from '../entry.js'

export const build = entries({
  'build.not-positive': {
    en: '{name} must be a whole number from 1 up, and it is {value}.',
    pt: '{name} deve ser um número inteiro a partir de 1, mas é {value}.',
  },
  'build.input-is-file': { en: 'The input {dir} is not a folder.', pt: 'A entrada {dir} não é uma pasta.' },
  'build.input-absent': { en: 'The input {dir} does not exist.', pt: 'A entrada {dir} não existe.' },
  'build.no-sources': {
    en: '{dir} has no folder of a source with a converter{count, plural, =0 {} other {: it has {present}}}.',
    pt: '{dir} não tem pasta de nenhuma fonte com conversor{count, plural, =0 {} other {: tem {present}}}.',
  },
  'build.give-parent': {
    en: 'This is the folder of one source. Give its parent: {option_inputDir} {parent} {option_sources} {name}',
    pt: 'Esta é a pasta de uma fonte só. Informe a pasta acima dela: {option_inputDir} {parent} {option_sources} {name}',
  },
  'build.known-sources': {
    en: 'The input holds one folder for each source: {known}.',
    pt: 'A entrada deve ter uma pasta para cada fonte: {known}.',
  },
  'build.give-archive': {
    en: 'Give the folder that holds one folder for each source.',
    pt: 'Informe a pasta que contém uma pasta para cada fonte.',
  },
  'build.source-absent-hint': {
    en: 'Leave that source out of {option_sources}, or download it first.',
    pt: 'Tire essa fonte de {option_sources} ou baixe-a antes.',
  },
  'build.give-source-folder': {
    en: 'Give the folder of the raw files of {sourceId} with {option_inputDir}.',
    pt: 'Informe com {option_inputDir} a pasta dos arquivos brutos de {sourceId}.',
  },
  'build.whole-archive': {
    en: '{inputDir} is a whole archive, not the folder of {sourceId}.',
    pt: '{inputDir} é um acervo inteiro, e não a pasta de {sourceId}.',
  },
  'build.whole-archive-hint': { en: 'Give {option_inputDir} {dir}', pt: 'Informe {option_inputDir} {dir}' },
  'build.lake-among-raw': {
    en: 'The lake {lakeDir} would be written among the raw files of {dir}.',
    pt: 'O lake {lakeDir} seria gravado no meio dos arquivos brutos de {dir}.',
  },
  'build.lake-beside-input': {
    en: 'Give {option_lakeDir} a folder of its own, beside the input.',
    pt: 'Informe em {option_lakeDir} uma pasta própria, ao lado da entrada.',
  },
  'build.lake-is-file': { en: 'The lake {lakeDir} is not a folder.', pt: 'O lake {lakeDir} não é uma pasta.' },
  'build.lake-is-file-hint': {
    en: 'Give a folder with {option_lakeDir}.',
    pt: 'Informe uma pasta com {option_lakeDir}.',
  },
  'build.lake-apart': {
    en: 'Give {option_lakeDir} a folder of its own.',
    pt: 'Informe em {option_lakeDir} uma pasta própria.',
  },
  'build.all-unknown': {
    en: 'No file in {inputDir} has a name that its converter knows: {files}.',
    pt: 'Nenhum arquivo de {inputDir} tem um nome que o conversor conheça: {files}.',
  },
  'build.all-unknown-hint': {
    en: 'Check the folder, or rename the files as docs/sources.md shows, such as sih-rd_202401-sp.dbc.',
    pt: 'Confira a pasta ou renomeie os arquivos como mostra docs/sources.md, por exemplo sih-rd_202401-sp.dbc.',
  },
  'build.checking': { en: 'checking the raw files', pt: 'conferia os arquivos brutos' },
  'build.scratch-is-file-hint': {
    en: 'Give a folder with {option_scratchDir}.',
    pt: 'Informe uma pasta com {option_scratchDir}.',
  },
  'build.scratch-is-file': {
    en: 'The scratch folder {scratchDir} is a file.',
    pt: '{scratchDir}, que seria a pasta temporária, é um arquivo.',
  },
  'build.unknown-dataset': {
    en: 'No source of this input has a dataset named {name}.',
    pt: 'Nenhuma fonte desta entrada tem um conjunto chamado {name}.',
  },
  'build.missing-parts': {
    en: 'the input has only some parts of {name}, and lacks {parts}. The audit fails until they are fetched or excepted.',
    pt: 'a entrada tem só algumas partes de {name}, e está sem {parts}. A auditoria reprova até que elas sejam baixadas ou declaradas como exceção.',
  },
  'build.no-raw-file': { en: '{dir} has no raw file of {name}.', pt: '{dir} não tem nenhum arquivo bruto de {name}.' },
  'build.no-space': {
    en: 'Not enough disk space at {path}: about {neededBytes, number, bytes} is needed for {use, select, lake {the lake} scratch {scratch files} other {the lake and scratch files}}, and {freeBytes, number, bytes} is free.',
    pt: 'Falta espaço em disco em {path}: são necessários cerca de {neededBytes, number, bytes} para {use, select, lake {o lake} scratch {os arquivos temporários} other {o lake e os arquivos temporários}}, e há {freeBytes, number, bytes} livres.',
  },
  'build.no-space-hint': {
    en: 'Free some space{holdsScratch, select, true {, put {option_scratchDir} on another disk} other {}}, or skip this estimate with {option_diskCheck}.',
    pt: 'Libere espaço{holdsScratch, select, true {, ponha {option_scratchDir} em outro disco} other {}} ou dispense esta estimativa com {option_diskCheck}.',
  },
  'build.interrupted': {
    en: 'Interrupted. What was already converted is kept.',
    pt: 'Interrompido. O que já foi convertido fica guardado.',
  },
  'build.go-on': {
    en: 'Run the command again to go on from here.',
    pt: 'Rode o comando de novo para continuar de onde parou.',
  },
  'build.no-cause': { en: 'no cause was recorded', pt: 'a causa não foi registrada' },
  'build.failed-earlier': {
    en: 'It failed before the run was interrupted: {cause}',
    pt: 'Falhou antes de a execução ser interrompida: {cause}',
  },
  'build.failed-earlier-hint': {
    en: 'Add {option_retryErrors} to try it again.',
    pt: 'Use {option_retryErrors} para tentar de novo.',
  },
  'build.and-more': { en: '{first} (and {more, number} more)', pt: '{first} (e mais {more, number})' },
  'build.no-converter': {
    en: 'There is no converter for a source named {sourceId}.',
    pt: 'Não há conversor para uma fonte chamada {sourceId}.',
  },
  'build.plugin-errors': {
    en: 'it reports {errors, plural, one {# error} other {# errors}}',
    pt: 'ele relata {errors, plural, one {# erro} other {# erros}}',
  },
  'build.plugin-failed': {
    en: "The plug-in's conversion failed: {cause}",
    pt: 'A conversão do plug-in falhou: {cause}',
  },
  'build.process-not-started': { en: 'could not be started ({cause})', pt: 'não pôde ser iniciado ({cause})' },
  'build.process-killed': { en: 'was killed by {signal}', pt: 'foi encerrado por {signal}' },
  'build.process-exited': { en: 'exited with code {code}', pt: 'terminou com o código {code}' },
  'build.process-died': {
    en: 'The process {ending} while {doing}{hasError, select, true {: {lastError}} other {.}}',
    pt: 'O processo {ending} enquanto {doing}{hasError, select, true {: {lastError}} other {.}}',
  },
  'build.out-of-memory': {
    en: 'Memory may have run out. Run the command again with fewer {option_workers}; what was published is kept.',
    pt: 'Pode ter faltado memória. Rode o comando de novo com um valor menor em {option_workers}; o que já foi publicado fica guardado.',
  },
  'build.process-died-hint': {
    en: 'Run the command again; what was published is kept. If it happens at the same file, exclude that file.',
    pt: 'Rode o comando de novo; o que já foi publicado fica guardado. Se acontecer no mesmo arquivo, deixe-o de fora.',
  },
  'build.tidying': { en: 'tidying the dataset', pt: 'finalizava o conjunto' },
  'build.converting': {
    en: 'converting {count, plural, =0 {its files} one {{file}} other {{file} or a file after it}}',
    pt: 'convertia {count, plural, =0 {os arquivos} one {{file}} other {{file} ou um arquivo seguinte}}',
  },
  'queue.workers-lost': {
    en: '{count} workers were lost while {doing}.',
    pt: '{count} workers caíram, cada um enquanto {doing}.',
  },
  'queue.workers-lost-hint': { en: 'Look at their memory and their logs.', pt: 'Confira a memória e os logs deles.' },
  'queue.cannot-follow': {
    en: 'The jobs in {dir} cannot be followed for now: {cause}',
    pt: 'Por ora não é possível acompanhar os trabalhos em {dir}: {cause}',
  },
  'queue.unusable': {
    en: 'The queue at {queue} cannot be used: {cause}',
    pt: 'Não é possível usar a fila em {queue}: {cause}',
  },
  'queue.silent': {
    en: 'The queue at {queue} does not answer. The build goes on once it does.',
    pt: 'A fila em {queue} não responde. A conversão continua assim que ela voltar.',
  },
  'queue.no-workers': {
    en: 'Waiting for workers. Start one with: lagoa worker --queue <the same address>',
    pt: 'Aguardando workers. Inicie um com: lagoa worker --queue <o mesmo endereço>',
  },
  'queue.redis-password': { en: 'the password is wrong or missing', pt: 'a senha está errada ou não foi informada' },
  'queue.no-redis': {
    en: 'Cannot connect to Redis at {host}: {cause}',
    pt: 'Não foi possível conectar ao Redis em {host}: {cause}',
  },
  'queue.no-redis-hint': {
    en: 'Check the address, and that the server runs. REDISCLI_AUTH can hold the password.',
    pt: 'Confira o endereço e se o servidor está no ar. A senha pode ficar em REDISCLI_AUTH.',
  },
  'queue.bad-address-hint': {
    en: 'Write postgres://user@host/database or redis://host:6379, with @ : / ? # % in a password percent-encoded.',
    pt: 'Escreva postgres://usuario@servidor/banco ou redis://servidor:6379. Na senha, codifique @ : / ? # % como em uma URL (%40 para @).',
  },
  'queue.bad-address': {
    en: 'The address of the queue is not a PostgreSQL or Redis URL.',
    pt: 'O endereço da fila não é uma URL de PostgreSQL nem de Redis.',
  },
  'queue.other-lake': {
    en: "the build's lake {lakeDir} is not at that path on this machine",
    pt: 'o lake da conversão, {lakeDir}, não está nesse caminho nesta máquina',
  },
  'queue.other-version': {
    en: 'the build runs Lagoa {version}, and this worker {own}',
    pt: 'a conversão usa o Lagoa {version}, e este worker, o {own}',
  },
  'queue.other-raw-file': {
    en: 'the raw file {path} is missing on this machine, or has another size than the build saw',
    pt: 'o arquivo bruto {path} não existe nesta máquina ou tem um tamanho diferente do que a conversão viu',
  },
  'queue.refused-hint': {
    en: 'Every machine needs the same version of Lagoa, and the lake and the raw files at the same paths.',
    pt: 'Todas as máquinas precisam da mesma versão do Lagoa, com o lake e os arquivos brutos nos mesmos caminhos.',
  },
  'queue.refused': { en: 'This worker is refused: {mismatch}.', pt: 'Este worker foi recusado: {mismatch}.' },
  'queue.silent-to-worker': {
    en: 'The queue at {queue} does not answer, or took a job back. The worker goes on.',
    pt: 'A fila em {queue} não responde ou tomou um trabalho de volta. O worker continua.',
  },
  'queue.job-failed': {
    en: 'A job failed, and will be offered again: {cause}',
    pt: 'Um trabalho falhou e será oferecido de novo: {cause}',
  },
  'queue.pooler': {
    en: '{database} is a connection pooler, such as PgBouncer, and the queue needs sessions of its own.',
    pt: '{database} é um pooler de conexões, como o PgBouncer, e a fila precisa de sessões próprias.',
  },
  'queue.pooler-hint': {
    en: 'Give the port of PostgreSQL itself, which is usually 5432.',
    pt: 'Informe a porta do próprio PostgreSQL, que costuma ser a 5432.',
  },
})
