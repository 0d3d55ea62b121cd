import { entries } from '../entry.js'

export const containers = entries({
  'unpack.truncated': {
    en: '{label} is truncated: {cause}',
    pt: '{label} está truncado: {cause}',
  },
  'unpack.corrupt': {
    en: '{label} is corrupt: {cause}',
    pt: '{label} está corrompido: {cause}',
  },
  'unpack.unsupported': {
    en: '{label} cannot be unpacked: {cause}',
    pt: 'Não é possível descompactar {label}: {cause}',
  },
  'unpack.unsupported-hint': {
    en: 'Unpack it with the program that made it, and use the files inside.',
    pt: 'Descompacte-o com o programa que o criou e use os arquivos extraídos.',
  },
  'unpack.ends-early': {
    en: 'the compressed data ends early',
    pt: 'os dados compactados terminam antes do esperado',
  },
  'unpack.stray-bytes': {
    en: 'other bytes follow the compressed data',
    pt: 'há outros bytes depois dos dados compactados',
  },
  'unpack.encrypted': {
    en: 'it is encrypted',
    pt: 'está protegido por senha',
  },
  'unpack.multi-volume': {
    en: 'it is one volume of a multi-volume archive',
    pt: 'é só uma parte de um arquivo dividido em volumes',
  },
  'unpack.more-than-declared': {
    en: 'it holds more than the declared {size} bytes',
    pt: 'contém mais do que os {size, number} bytes declarados',
  },
  'unpack.wrong-size': {
    en: 'expected {expected} bytes, found {found}',
    pt: 'deveria ter {expected, number} bytes, mas tem {found, number}',
  },
  'unpack.other-crc': {
    en: 'expected the CRC {expected}, found {found}',
    pt: 'o CRC deveria ser {expected}, mas é {found}',
  },
  'unpack.wrong-crc': {
    en: 'its CRC is wrong',
    pt: 'o CRC não confere',
  },
  'unpack.wrong-checksum': {
    en: 'its checksum is wrong',
    pt: 'a soma de verificação não confere',
  },
  'unpack.bad-data': {
    en: 'bad compressed data',
    pt: 'os dados compactados são inválidos',
  },
  'unpack.zlib-refuses': {
    en: 'bad compressed data ({reason})',
    pt: 'os dados compactados são inválidos (zlib: {reason})',
  },
  'unpack.limit-hint': {
    en: 'If you trust the file, unpack it with another program and use the files inside.',
    pt: 'Se você confia no arquivo, descompacte-o com outro programa e use os arquivos extraídos.',
  },
  'unpack.too-deep': {
    en: '{label} nests containers more than {most} deep',
    pt: '{label} tem mais de {most} níveis de arquivos compactados, um dentro do outro',
  },
  'unpack.too-many-members': {
    en: '{label} holds more than {most} members',
    pt: '{label} contém mais de {most, number} itens',
  },
  'unpack.too-large': {
    en: '{label} unpacks to more than {most} times its size',
    pt: '{label}, descompactado, passa de {most, number} vezes o próprio tamanho',
  },
  'unpack.few-bytes': {
    en: 'it has only {size, plural, one {# byte} other {# bytes}}',
    pt: 'tem apenas {size, plural, one {# byte} other {# bytes}}',
  },
  'unpack.damaged-signature': {
    en: 'its {format} signature is damaged',
    pt: 'a assinatura do formato {format} está danificada',
  },
  'unpack.not-a-file': {
    en: 'it is not a regular file',
    pt: 'não é um arquivo comum',
  },
  'unpack.shrank': {
    en: 'it became shorter while it was being read',
    pt: 'diminuiu de tamanho durante a leitura',
  },
  'unpack.tar-cut': {
    en: 'the tar ends within a member',
    pt: 'o tar termina no meio de um item',
  },
  'unpack.tar-header': {
    en: 'a tar header is damaged',
    pt: 'um cabeçalho do tar está danificado',
  },
  'unpack.tar-end': {
    en: 'the empty blocks that end a tar are missing',
    pt: 'faltam os blocos vazios que encerram um tar',
  },
  'unpack.tar-kind': {
    en: 'it is sparse, continued from another volume or of an unknown kind',
    pt: 'é um item esparso, a continuação de outro volume ou de um tipo desconhecido',
  },
  'unpack.zip-end': {
    en: 'the directory that ends a zip is missing or damaged',
    pt: 'o índice que encerra um zip está ausente ou danificado',
  },
  'unpack.zip-directory': {
    en: 'its zip directory is damaged ({reason})',
    pt: 'o índice do zip está danificado ({reason})',
  },
  'unpack.zip-count': {
    en: 'its zip directory does not end after the {count} members that it declares',
    pt: 'o índice do zip não termina depois {count, plural, one {do único item} other {dos # itens}} que declara',
  },
  'unpack.zip-header': {
    en: 'its header does not match the zip directory',
    pt: 'o cabeçalho não confere com o índice do zip',
  },
  'unpack.zip-overrun': {
    en: 'its data would run past the end of the zip',
    pt: 'os dados iriam além do fim do zip',
  },
  'unpack.rar-end': {
    en: 'the block that ends a RAR is missing',
    pt: 'falta o bloco que encerra um RAR',
  },
  'unpack.fewer-than-listed': {
    en: 'it holds fewer bytes than it lists',
    pt: 'contém menos bytes do que declara',
  },
  'unpack.more-than-listed': {
    en: 'it holds more bytes than it lists',
    pt: 'contém mais bytes do que declara',
  },
  'unpack.nothing-listed': {
    en: '7-Zip lists no contents for it',
    pt: 'o 7-Zip não lista nenhum conteúdo nele',
  },
  'unpack.unknown-method': {
    en: 'it uses a method that 7-Zip does not know',
    pt: 'usa um método de compactação que o 7-Zip não conhece',
  },
  'unpack.no-memory': {
    en: '7-Zip could not get the memory that it asks for',
    pt: 'o 7-Zip não conseguiu a memória de que precisa',
  },
  'unpack.damaged-headers': {
    en: 'its headers are damaged',
    pt: 'os cabeçalhos estão danificados',
  },
  'unpack.not-seven-zip': {
    en: 'it does not answer as 7-Zip does',
    pt: 'não responde como o 7-Zip',
  },
  'unpack.bad-seven-zip': {
    en: 'LAGOA_7ZIP names {program}, which cannot be used: {reason}',
    pt: 'LAGOA_7ZIP aponta para {program}, que não pode ser usado: {reason}',
  },
  'unpack.bad-seven-zip-hint': {
    en: 'Set LAGOA_7ZIP to the path of 7zz or 7z, or to "wasm", or unset it.',
    pt: 'Defina LAGOA_7ZIP com o caminho do 7zz ou do 7z, ou com "wasm", ou remova a variável.',
  },
  'unpack.seven-zip-ended': {
    en: '{label} could not be unpacked: 7-Zip ended with {status}',
    pt: 'Não foi possível descompactar {label}: o 7-Zip terminou com {status}',
  },
  'unpack.seven-zip-ended-hint': {
    en: 'Run the command again. With LAGOA_7ZIP=wasm it does without the installed 7-Zip.',
    pt: 'Rode o comando de novo. Com LAGOA_7ZIP=wasm, ele dispensa o 7-Zip instalado.',
  },
})
