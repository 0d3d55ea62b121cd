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
    en: 'Download the file again, or exclude it if the published copy is damaged.',
    pt: 'Baixe o arquivo de novo ou, se a cópia publicada estiver danificada, deixe-o de fora.',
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
})
