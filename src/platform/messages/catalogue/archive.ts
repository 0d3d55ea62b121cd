import { entries } from '../entry.js'

export const archive = entries({
  'raw.bad-listing': {
    en: 'The listing {path} cannot be read: {reason}',
    pt: 'Não foi possível ler a listagem {path}: {reason}',
  },
  'raw.bad-listing-hint': {
    en: 'Delete it, and sync that dataset again.',
    pt: 'Apague-a e sincronize esse conjunto de novo.',
  },
  'raw.not-json': { en: 'it is not valid JSON', pt: 'o arquivo não é um JSON válido' },
  'raw.later-listing': {
    en: 'a later version of Lagoa wrote it',
    pt: 'ela foi gravada por uma versão mais nova do Lagoa',
  },
  'raw.listing-without-files': { en: 'it has no list of files', pt: 'ela não tem a lista de arquivos' },
  'select.set-aside': {
    en: 'Moved to {folder}, since the archive lacks them or has other content under their names: {files}.',
    pt: 'Arquivos movidos para {folder}, porque o acervo não os tem ou tem outro conteúdo com o mesmo nome: {files}.',
  },
  'select.not-a-view': {
    en: '{outDir} is not a view: {problem}. Nothing was changed.',
    pt: '{outDir} não é uma seleção: {problem}. Nada foi alterado.',
  },
  'select.overlap': {
    en: 'The view {outDir} and the raw archive {rawDir} overlap.',
    pt: 'As pastas da seleção, {outDir}, e do acervo, {rawDir}, se sobrepõem.',
  },
  'select.swapped': {
    en: '{rawDir} is one, so the two may have been swapped',
    pt: '{rawDir}, sim, é uma seleção, então as duas pastas podem ter sido trocadas',
  },
  'select.holds-stranger': {
    en: 'it holds {path}, which is not in the raw archive',
    pt: 'contém {path}, que não está no acervo',
  },
  'select.in-the-way': {
    en: 'The view {outDir} holds {files}, which select did not put there and a build could take for a selected file. Nothing was changed.',
    pt: 'A seleção {outDir} contém {files}, que o select não pôs ali e que uma conversão poderia tomar por arquivo selecionado. Nada foi alterado.',
  },
  'select.not-a-view-hint': {
    en: 'Give select a new or empty folder for the view.',
    pt: 'Informe ao select uma pasta nova ou vazia para a seleção.',
  },
  'select.overlap-hint': {
    en: 'Put the view in a folder beside the archive.',
    pt: 'Ponha a seleção em uma pasta ao lado do acervo.',
  },
  'select.is-a-file': { en: 'it is a file', pt: 'é um arquivo' },
  'select.in-the-way-hint': {
    en: 'Move it into the raw archive if it is data, and otherwise out of the view.',
    pt: 'Mova para o acervo o que for dado, e tire o resto da seleção.',
  },
  'select.unknown-mode': {
    en: 'The mode {mode} is not one of {modes}.',
    pt: 'O modo {mode} não é um destes: {modes}.',
  },
  'select.pin-inside': {
    en: 'The pin {pin} would lie among the raw files.',
    pt: 'O pin {pin} ficaria no meio dos arquivos brutos.',
  },
  'select.strangers-left': {
    en: 'Left in the view, though select did not put them there: {files}.',
    pt: 'Arquivos mantidos na seleção, embora o select não os tenha posto ali: {files}.',
  },
  'select.pin-inside-hint': {
    en: 'Put it outside the archive and the view.',
    pt: 'Grave-o fora do acervo e da seleção.',
  },
  'select.linked-folders': {
    en: 'Links to folders are not entered, so their files are not in the view: {files}.',
    pt: 'Links para pastas não são seguidos, então o conteúdo deles fica fora da seleção: {files}.',
  },
  'select.undated': {
    en: 'Included though neither a stamp nor a manifest dates them: {files}.',
    pt: 'Arquivos incluídos mesmo sem data em carimbo ou manifesto: {files}.',
  },
  'select.unused-exclusions': {
    en: 'Exclusions that match no current file: {files}.',
    pt: 'Exclusões que não correspondem a nenhum arquivo vigente: {files}.',
  },
  'select.absent-content': {
    en: 'Current files of the ledger whose content is not in the archive: {files}.',
    pt: 'Arquivos vigentes do ledger cujo conteúdo não está no acervo: {files}.',
  },
  'select.other-url': {
    en: 'Superseded by a file from another URL, which may be different data: {files}.',
    pt: 'Arquivos substituídos por outro de URL diferente, que pode trazer outros dados: {files}.',
  },
  'select.broken-link': { en: 'The link {link} leads nowhere.', pt: 'O link {link} não leva a lugar nenhum.' },
  'select.pin-goes-alone': {
    en: 'A pin says all that is selected, so it takes no date, ledger or exclusions.',
    pt: 'Um pin já define tudo o que é selecionado, então não aceita data, ledger nem exclusões.',
  },
  'select.broken-link-hint': {
    en: 'Mount its disk, remove it, or exclude it by its path.',
    pt: 'Monte o disco para onde ele aponta, remova-o ou ponha o caminho dele nas exclusões.',
  },
  'raw.unstamped': {
    en: '{file} is not used: without a stamp it counts as older than {current}, though it arrived later. To make it current, rename it to {name}',
    pt: '{file} não é usado: sem carimbo de data, conta como mais antigo que {current}, embora tenha chegado depois. Para torná-lo vigente, renomeie-o para {name}',
  },
  'raw.more-unstamped': {
    en: 'Likewise not used until they have a stamp: {files}',
    pt: 'Também não são usados enquanto não tiverem carimbo de data: {files}',
  },
  'pin.lacks-files': {
    en: '{rawDir} lacks {missing, number} of the {total, plural, one {# file} other {# files}} of {pinPath}:{files}{more, plural, =0 {} other {\n  and # more}}',
    pt: 'Em {rawDir}, {missing, plural, one {falta #} other {faltam #}} de {total, plural, one {# arquivo} other {# arquivos}} do pin {pinPath}:{files}{more, plural, =0 {} other {\n  e mais #}}',
  },
  'pin.is-input': { en: 'select reads that file', pt: 'o select lê esse arquivo' },
  'pin.empty': { en: 'The pin {pinPath} lists no file.', pt: 'O pin {pinPath} não lista nenhum arquivo.' },
  'pin.lacked-file': {
    en: '\n  {path} ({isThere, select, true {it has other content than} other {SHA-256}} {sha256})',
    pt: '\n  {path} ({isThere, select, true {o conteúdo difere de} other {SHA-256}} {sha256})',
  },
  'pin.renamed': { en: 'Found under other names: {files}.', pt: 'Arquivos encontrados com outros nomes: {files}.' },
  'pin.lacks-files-hint': {
    en: 'The view was not changed. Put those files anywhere in the archive, and run it again.',
    pt: 'A seleção não foi alterada. Ponha esses arquivos em qualquer lugar do acervo e rode de novo.',
  },
  'raw.no-such-list': { en: 'The file {path} does not exist.', pt: 'O arquivo {path} não existe.' },
  'raw.unreadable': { en: '{path} cannot be read: {reason}', pt: 'Não foi possível ler {path}: {reason}' },
  'ledger.malformed': {
    en: 'The ledger {ledgerPath} is malformed: {problem}.',
    pt: 'O ledger {ledgerPath} está malformado: {problem}.',
  },
  'ledger.not-json': { en: 'line {line} is not JSON', pt: 'a linha {line} não é JSON' },
  'ledger.not-csv': {
    en: 'line {line} {isRagged, select, true {has more or fewer fields than the header} other {is not valid CSV}}',
    pt: 'a linha {line} {isRagged, select, true {tem mais ou menos campos que o cabeçalho} other {não é um CSV válido}}',
  },
  'ledger.no-path': { en: 'line {line} has no path', pt: 'a linha {line} não tem o campo path' },
  'ledger.no-sha256': {
    en: 'line {line} has no sha256 of 64 hexadecimal digits',
    pt: 'a linha {line} não tem um sha256 de 64 dígitos hexadecimais',
  },
  'ledger.path-outside': {
    en: 'the path on line {line} is not that of a file below the raw root',
    pt: 'o caminho da linha {line} não é o de um arquivo dentro do acervo',
  },
  'ledger.malformed-hint': {
    en: 'Each record needs a path from the raw root and a sha256. A ledger is JSON Lines, or CSV if it is named *.csv.',
    pt: 'Cada registro precisa dos campos path, a partir da raiz do acervo, e sha256. Um ledger é JSON Lines ou, se o nome terminar em .csv, CSV.',
  },
  'select.not-a-day': { en: '{day} is not a day.', pt: '{day} não é uma data válida.' },
  'select.too-early': {
    en: 'Every file of the archive was published after {day}.',
    pt: 'Todos os arquivos do acervo foram publicados depois de {day}.',
  },
  'select.not-a-day-hint': { en: 'Write it as 2024-03-31.', pt: 'Escreva-a assim: 2024-03-31.' },
  'manifest.lacks-field': { en: '{field} is missing', pt: 'falta o campo {field}' },
  'manifest.invalid': { en: 'The manifest is not valid: {fault}.', pt: 'O manifesto não é válido: {fault}.' },
  'manifest.bad-sha256': { en: 'sha256 is not 64 hexadecimal digits', pt: 'sha256 não tem 64 dígitos hexadecimais' },
  'manifest.bad-size': { en: 'size_bytes is not a count', pt: 'size_bytes não é um inteiro maior ou igual a zero' },
  'raw.bad-date': { en: 'The date of {base} is not valid.', pt: 'A data de {base} não é válida.' },
  'raw.outside-root': { en: '{path} is outside {root}.', pt: '{path} fica fora de {root}.' },
  'raw.bad-token': {
    en: '{problem}. A partition token takes a year, then a month with its day, a semester or a quarter, then a uf or a region.',
    pt: '{problem}. Um token de partição leva year; depois month (com day), semester ou quarter; e por fim uf ou region.',
  },
  'raw.token-key': { en: 'The key {key} is unknown', pt: 'A chave {key} é desconhecida' },
  'raw.token-keys': { en: 'No token has only {keys}', pt: 'Nenhum token tem apenas {keys}' },
  'raw.token-value': { en: 'The {key} cannot be {value}', pt: 'O valor de {key} não pode ser {value}' },
  'raw.token-day': { en: 'There is no day {date}', pt: 'O dia {date} não existe' },
})
