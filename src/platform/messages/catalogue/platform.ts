import { entries } from '../entry.js'

const BY_LANGUAGE = '{language, select, pt {{pt}} other {{en}}}'

export const platform = entries({
  'text.own': { en: BY_LANGUAGE, pt: BY_LANGUAGE },
  'text.sentences': { en: '{first} {rest}', pt: '{first} {rest}' },
  'text.about': { en: '{subject}: {text}', pt: '{subject}: {text}' },
  'list.all': { en: '{most} and {last}', pt: '{most} e {last}' },
  'list.any': { en: '{most} or {last}', pt: '{most} ou {last}' },
  'list.some': { en: '{shown} and {more, number} more', pt: '{shown} e mais {more, number}' },
  'suggest.near': { en: 'Did you mean {names}?', pt: 'Você quis dizer {names}?' },
  'suggest.choices': { en: 'The choices are {names}.', pt: 'As opções são {names}.' },
  'run.interrupted': { en: 'Interrupted.', pt: 'Interrompido.' },
  'hint.damaged-file': {
    en: 'Save or download the file again. If the original is like that too, leave it out.',
    pt: 'Salve ou baixe o arquivo de novo. Se o original também estiver assim, deixe-o de fora.',
  },
  'system.refused': {
    en: '{code}: {cause}{hasPath, select, true {, at {path}} other {}}',
    pt: '{code}: {cause}{hasPath, select, true {, em {path}} other {}}',
  },
  'system.cause': {
    en: '{code, select, ENOENT {no such file or directory} EACCES {permission denied} EPERM {operation not permitted} EROFS {read-only file system} ENOSPC {no space left on device} EDQUOT {disk quota exceeded} ENOTDIR {not a directory} EISDIR {it is a directory} EEXIST {file already exists} ENOTEMPTY {directory not empty} EBUSY {resource busy or locked} EMFILE {too many open files} ENAMETOOLONG {name too long} ELOOP {too many symbolic links} EIO {i/o error} EADDRINUSE {address already in use} ECONNREFUSED {connection refused} ECONNRESET {connection reset} ETIMEDOUT {connection timed out} ENOTFOUND {no such host} other {the system refused {call}}}',
    pt: '{code, select, ENOENT {arquivo ou pasta inexistente} EACCES {permissão negada} EPERM {operação não permitida} EROFS {disco somente para leitura} ENOSPC {não há espaço no disco} EDQUOT {cota de disco esgotada} ENOTDIR {não é uma pasta} EISDIR {é uma pasta} EEXIST {o arquivo já existe} ENOTEMPTY {a pasta não está vazia} EBUSY {recurso ocupado ou bloqueado} EMFILE {arquivos abertos demais} ENAMETOOLONG {nome longo demais} ELOOP {links simbólicos demais} EIO {erro de leitura ou gravação} EADDRINUSE {endereço já em uso} ECONNREFUSED {conexão recusada} ECONNRESET {conexão derrubada} ETIMEDOUT {a conexão demorou demais} ENOTFOUND {servidor desconhecido} other {o sistema recusou {call}}}',
  },
  'system.no-space': {
    en: 'Free some disk space and run the command again.',
    pt: 'Libere espaço no disco e rode o comando de novo.',
  },
  'system.no-access': {
    en: 'Give this user access to that file or its folder, or choose another folder.',
    pt: 'Dê a este usuário acesso ao arquivo ou à pasta dele, ou escolha outra pasta.',
  },
  'system.read-only': {
    en: 'That disk is read-only. Mount it for writing, or choose a folder on another.',
    pt: 'Esse disco é somente para leitura. Monte-o para gravação ou escolha uma pasta em outro.',
  },
  'system.no-quota': {
    en: 'The disk quota is used up. Free some space and run the command again.',
    pt: 'A cota de disco acabou. Libere espaço e rode o comando de novo.',
  },
  'system.wrong-kind': {
    en: 'A file is where a folder should be, or the reverse. Move it, or give another path.',
    pt: 'Há um arquivo onde deveria haver uma pasta, ou o contrário. Mova-o ou informe outro caminho.',
  },
  'system.absent': {
    en: 'Check the path. If it is a link, mount the disk that it leads to, or remove it.',
    pt: 'Confira o caminho. Se for um link, monte o disco para onde ele aponta ou remova-o.',
  },
  'files.no-folder': {
    en: 'The folder {dir} does not exist.',
    pt: 'A pasta {dir} não existe.',
  },
  'files.cannot-list': {
    en: 'Cannot list {dir}: {reason}',
    pt: 'Não foi possível listar {dir}: {reason}',
  },
  'files.cannot-list-hint': {
    en: 'Check the path, its permissions and that its disk is mounted.',
    pt: 'Confira o caminho, as permissões e se o disco está montado.',
  },
  'files.outside': {
    en: '{path} is outside the folders that may be used: {folders}.',
    pt: '{path} está fora das pastas permitidas: {folders}.',
  },
  'files.outside-hint': {
    en: 'Move it into one of them, or run lagoa ui --dir with a folder that holds it.',
    pt: 'Mova-o para uma delas ou rode lagoa ui --dir com uma pasta que o contenha.',
  },
  'files.address': {
    en: 'An address',
    pt: 'um endereço',
  },
  'files.address-starting': {
    en: 'An address that starts with {scheme}',
    pt: 'um endereço que começa com {scheme}',
  },
  'files.address-as-path': {
    en: '{address} was given where a local path is needed.',
    pt: 'Foi informado {address} no lugar de um caminho local.',
  },
  'files.address-in-variable': {
    en: '{address} was given in {variable}, which takes a local path.',
    pt: 'A variável {variable} pede um caminho local, mas contém {address}.',
  },
  'files.address-hint': {
    en: 'Give a file or a folder on a disk of this machine. If a name only looks like an address, put ./ before it.',
    pt: 'Informe um arquivo ou uma pasta em um disco desta máquina. Se o nome apenas parece um endereço, ponha ./ antes dele.',
  },
  'files.cannot-lock': {
    en: 'Cannot lock {path}: system error {systemError}.',
    pt: 'Não foi possível bloquear {path}: erro {systemError} do sistema.',
  },
  'files.cannot-lock-hint': {
    en: 'Keep the data in a folder that you can write, on a file system that supports locks.',
    pt: 'Guarde os dados em uma pasta em que você possa gravar, em um sistema de arquivos que aceite bloqueios.',
  },
  'files.not-own': {
    en: '{path} would be {fate, select, removed {removed} moved {moved} other {overwritten}}, but Lagoa did not make it.',
    pt: '{path} seria {fate, select, removed {removido} moved {movido} other {sobrescrito}}, mas não foi criado pelo Lagoa.',
  },
  'files.not-own-hint': {
    en: 'Move it away, or choose another place.',
    pt: 'Tire-o de lá ou escolha outro lugar.',
  },
  'output.not-written': {
    en: '{path} was not written: {reason}.',
    pt: '{path} não foi gravado: {reason}.',
  },
  'output.other-file': {
    en: 'Give another file.',
    pt: 'Informe outro arquivo.',
  },
  'output.not-ours': {
    en: 'Lagoa has no record of writing the file that is there, or it has changed since',
    pt: 'o Lagoa não tem registro de ter gravado o arquivo que está lá, ou ele foi alterado depois',
  },
  'output.not-ours-hint': {
    en: 'Give another file, or add {option_force} to overwrite this one.',
    pt: 'Informe outro arquivo ou use {option_force} para sobrescrever este.',
  },
  'output.inside-table': {
    en: 'it would lie inside the table {dir}',
    pt: 'ficaria dentro da tabela {dir}',
  },
  'output.inside-table-hint': {
    en: 'Give a file outside that folder.',
    pt: 'Informe um arquivo fora dessa pasta.',
  },
  'output.raw-name': {
    en: 'that is the name of a file of a raw archive, or of its manifest',
    pt: 'esse é o nome de um arquivo do acervo, ou do manifesto dele',
  },
  'output.not-a-file': {
    en: '{path} is not a regular file.',
    pt: '{path} não é um arquivo comum.',
  },
  'output.not-a-file-hint': {
    en: 'Give the name of a file.',
    pt: 'Informe o nome de um arquivo.',
  },
  'package.not-loaded': {
    en: 'This needs the package {name}, which failed to load: {reason}',
    pt: 'Esta operação precisa do pacote {name}, que não pôde ser carregado: {reason}',
  },
  'package.not-loaded-hint': {
    en: 'Install it with: npm install {name}',
    pt: 'Instale-o com: npm install {name}',
  },
  'system.address-limit': {
    en: 'The system limits the virtual memory of a process (ulimit -v), and WebAssembly reserves more than it uses.',
    pt: 'O sistema limita a memória virtual de cada processo (ulimit -v), e o WebAssembly reserva mais do que usa.',
  },
  'system.address-limit-hint': {
    en: 'Lift that limit, or set {setting}.',
    pt: 'Retire esse limite ou defina {setting}.',
  },
  'system.held-open': {
    en: 'Close the program that has it open, such as Excel or Power BI, and run the command again.',
    pt: 'Feche o programa que o mantém aberto, como o Excel ou o Power BI, e execute o comando de novo.',
  },
})
