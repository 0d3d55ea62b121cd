import { entries } from '../entry.js'

export const fetch = entries({
  'transfer.unreachable': {
    en: 'the server cannot be reached ({code})',
    pt: 'não foi possível acessar o servidor ({code})',
  },
  'transfer.silent': {
    en: 'the server was silent for {seconds, number} s',
    pt: 'o servidor ficou {seconds, number} s sem responder',
  },
  'transfer.cut-off': { en: 'the connection was cut off ({cause})', pt: 'a conexão caiu ({cause})' },
  'transfer.untrusted-hint': {
    en: 'If you trust the authority that issued it, give its certificate with {option_caFiles}.',
    pt: 'Se você confia na autoridade que o emitiu, informe o certificado dela em {option_caFiles}.',
  },
  'transfer.untrusted': {
    en: 'its certificate cannot be verified ({code})',
    pt: 'não foi possível verificar o certificado do servidor ({code})',
  },
  'transfer.not-published': {
    en: 'the server says that it is not published',
    pt: 'o servidor informa que o arquivo não foi publicado',
  },
  'transfer.failed': {
    en: '{label}: {clause}{tries, plural, one {} other {, after # tries}}.',
    pt: '{label}: {clause}{tries, plural, one {} other {, após # tentativas}}.',
  },
  'transfer.resting': { en: 'the server has stopped answering', pt: 'o servidor parou de responder' },
  'transfer.blocked-hint': {
    en: 'Try again later or from another network, or send what the server expects with {option_headers}.',
    pt: 'Tente mais tarde ou de outra rede, ou envie o que o servidor espera com {option_headers}.',
  },
  'transfer.http-status': {
    en: 'the server answered {status}{status, select, 400 { Bad Request} 401 { Unauthorized} 403 { Forbidden} 404 { Not Found} 405 { Method Not Allowed} 407 { Proxy Authentication Required} 408 { Request Timeout} 410 { Gone} 429 { Too Many Requests} 451 { Unavailable For Legal Reasons} 500 { Internal Server Error} 502 { Bad Gateway} 503 { Service Unavailable} 504 { Gateway Timeout} other {}}',
    pt: 'o servidor respondeu {status}{status, select, 400 { (requisição inválida)} 401 { (não autorizado)} 403 { (acesso negado)} 404 { (não encontrado)} 405 { (método não permitido)} 407 { (o proxy exige autenticação)} 408 { (tempo esgotado)} 410 { (removido)} 429 { (requisições demais)} 451 { (indisponível por motivos legais)} 500 { (erro interno)} 502 { (falha no gateway)} 503 { (serviço indisponível)} 504 { (tempo esgotado no gateway)} other {}}',
  },
  'transfer.asked-to-wait': {
    en: '{clause} and asked for a wait of {seconds, number} s',
    pt: '{clause} e pediu uma espera de {seconds, number} s',
  },
  'transfer.slow-down-hint': {
    en: 'Sync again later, with fewer {option_workers}.',
    pt: 'Sincronize de novo mais tarde, com um valor menor em {option_workers}.',
  },
  'transfer.bad-redirect': {
    en: 'the server redirected it to an address that is not {scheme}//',
    pt: 'o servidor redirecionou para um endereço que não é {scheme}//',
  },
  'transfer.endless-redirects': {
    en: 'the server redirected it more than {most, number} times',
    pt: 'o servidor redirecionou mais de {most, number} vezes',
  },
  'transfer.proxy-status': { en: 'the proxy answered {status}', pt: 'o proxy respondeu {status}' },
  'transfer.proxy-hint': {
    en: '{variable} names a proxy, which is used unless NO_PROXY lists the host. If it is not listed, list it, or check the address of the proxy and that it allows this host.',
    pt: '{variable} indica um proxy, que só não é usado para os servidores de NO_PROXY. Se este não estiver lá, inclua-o, ou confira o endereço do proxy e se ele permite este servidor.',
  },
  'transfer.proxy-login-hint': {
    en: 'The proxy wants a user and a password. Write {variable} as http://user:password@host:port, with @ : / ? # % in the password percent-encoded.',
    pt: 'O proxy pede usuário e senha. Escreva {variable} como http://usuario:senha@host:porta. Na senha, codifique @ : / ? # % como em uma URL (%40 para @).',
  },
  'transfer.bad-proxy-hint': {
    en: 'Write it as http://user:password@host:port, with @ : / ? # % in the password percent-encoded.',
    pt: 'Escreva-o como http://usuario:senha@host:porta. Na senha, codifique @ : / ? # % como em uma URL (%40 para @).',
  },
  'transfer.bad-proxy': {
    en: 'HTTP_PROXY, HTTPS_PROXY or ALL_PROXY is not the address of a proxy.',
    pt: 'O valor de HTTP_PROXY, HTTPS_PROXY ou ALL_PROXY não é o endereço de um proxy.',
  },
  'transfer.needs-http': {
    en: 'this source asks what only an HTTP server can answer',
    pt: 'esta fonte faz requisições que só um servidor HTTP atende',
  },
  'transfer.huge-reply': {
    en: 'the reply is over {megabytes, number} MB',
    pt: 'a resposta passa de {megabytes, number} MB',
  },
  'transfer.not-json': { en: 'the reply is not JSON', pt: 'a resposta não é JSON' },
  'transfer.ckan-failed': {
    en: 'the catalogue says that the call failed',
    pt: 'o catálogo informa que a consulta falhou',
  },
  'transfer.short-listing': { en: 'its listing came empty or cut short', pt: 'a listagem veio vazia ou incompleta' },
  'transfer.web-page': {
    en: 'the server sent a web page{hasTitle, select, true { ({title})} other {}} instead of the file',
    pt: 'o servidor enviou uma página da web{hasTitle, select, true { ({title})} other {}} no lugar do arquivo',
  },
  'transfer.wrong-kind': {
    en: 'what the server sent is not {signature, select, archive {an archive} dbc {a DBC file} table {a table} other {JSON}}: it starts {start}',
    pt: 'o que o servidor enviou não é {signature, select, archive {um arquivo compactado} dbc {um arquivo DBC} table {uma tabela} other {JSON}}: começa com {start}',
  },
  'transfer.empty-file': { en: 'the server sent an empty file', pt: 'o servidor enviou um arquivo vazio' },
  'transfer.bad-ending': {
    en: 'what the server sent stops short, or ends in an error page',
    pt: 'o que o servidor enviou está incompleto ou termina em uma página de erro',
  },
  'transfer.bad-base-url': {
    en: 'The base URL must start with http://, https:// or ftp://, and have no "?" or "#".',
    pt: 'A URL base deve começar com http://, https:// ou ftp:// e não pode ter "?" nem "#".',
  },
  'transfer.bad-base-url-hint': {
    en: 'Write it as https://mirror.example:8443',
    pt: 'Escreva-a assim: https://espelho.example:8443',
  },
  'transfer.bad-address': {
    en: '{address} is not an HTTP or FTP address.',
    pt: '{address} não é um endereço HTTP nem FTP.',
  },
  'transfer.control-character': { en: 'its name holds a control character', pt: 'o nome tem um caractere de controle' },
  'transfer.no-longer-listed': { en: 'the server no longer lists it', pt: 'o servidor não lista mais o arquivo' },
  'transfer.cannot-resume': { en: 'the server cannot resume', pt: 'o servidor não permite retomar o download' },
  'transfer.two-sizes': {
    en: 'the server lists {listed} bytes and offers {size}',
    pt: 'o servidor lista {listed} bytes e oferece {size}',
  },
  'transfer.ftp-reply': { en: 'the server answered {reply}', pt: 'o servidor respondeu {reply}' },
  'transfer.unread-listing': {
    en: '{unread, number} of the {lines, number} lines of its listing cannot be read',
    pt: 'não foi possível ler {unread, number} das {lines, number} linhas da listagem',
  },
  'transfer.ended-early': {
    en: 'the transfer ended after {bytes, number} of {size, number} bytes',
    pt: 'a transferência parou em {bytes, number} de {size, number} bytes',
  },
  'transfer.too-long': {
    en: 'the server sent more than the {size, number} bytes that it stated',
    pt: 'o servidor enviou mais do que os {size, number} bytes que anunciou',
  },
  'transfer.changed-meanwhile': {
    en: 'the file changed on the server during its transfer',
    pt: 'o arquivo mudou no servidor durante a transferência',
  },
  'transfer.unasked-part': {
    en: 'the server sent a part that was not asked for',
    pt: 'o servidor enviou um trecho que não foi pedido',
  },
  'transfer.no-certificate': { en: 'it holds no valid certificate.', pt: 'ele não contém um certificado válido.' },
  'transfer.bad-ca-file': {
    en: 'The CA file {path} cannot be read: {reason}',
    pt: 'Não foi possível ler o arquivo de certificados {path}: {reason}',
  },
  'transfer.bad-ca-file-hint': {
    en: 'Give a file of certificates, in PEM or DER.',
    pt: 'Informe um arquivo de certificados, em PEM ou DER.',
  },
  'sync.give-open-id': { en: 'Give {id}.', pt: 'Informe {id}.' },
  'sync.give-dataset': { en: 'Give one of its datasets.', pt: 'Informe um dos conjuntos de dados da fonte.' },
  'sync.which-datasets': {
    en: 'Say which datasets of {sourceId} to fetch.',
    pt: 'Diga quais conjuntos de dados de {sourceId} baixar.',
  },
  'sync.unknown-dataset': {
    en: '{sourceId} has no dataset named {name}.',
    pt: '{sourceId} não tem um conjunto de dados chamado {name}.',
  },
  'sync.nothing-for-choice': {
    en: '{datasetId} has no file for that choice of years, months and states.',
    pt: '{datasetId} não tem arquivo para essa escolha de anos, meses e UFs.',
  },
  'sync.month': { en: 'month {month}', pt: 'o mês {month}' },
  'sync.nothing-for': { en: '{datasetId} has no file for {unmet}.', pt: '{datasetId} não tem arquivo para {unmet}.' },
  'sync.not-by-state': {
    en: '{datasetId} is not published by state, so its files hold every state.',
    pt: '{datasetId} não é publicado por UF, então seus arquivos trazem todas elas.',
  },
  'sync.no-space': {
    en: 'The files take {bytes, number, bytes}, and {dir} has {free, number, bytes} free.',
    pt: 'Os arquivos ocupam {bytes, number, bytes}, e o espaço livre em {dir} é de {free, number, bytes}.',
  },
  'sync.no-space-hint': {
    en: 'Free some space, choose another folder, or ask for less with {option_years}, {option_months} and {option_ufs}.',
    pt: 'Libere espaço, escolha outra pasta ou peça menos dados com {option_years}, {option_months} e {option_ufs}.',
  },
  'sync.too-many-files': {
    en: 'It has more than {most, number} files.',
    pt: 'O conjunto tem mais de {most, number} arquivos.',
  },
  'sync.name-clash': {
    en: '{url} would take the name of another file of {datasetId}.',
    pt: '{url} ficaria com o mesmo nome de outro arquivo de {datasetId}.',
  },
  'sync.all-absent': {
    en: 'The server has none of the files of {datasetId} that were asked for. The publisher may have renamed or moved them.',
    pt: 'O servidor não tem nenhum dos arquivos pedidos de {datasetId}. O órgão pode tê-los renomeado ou movido.',
  },
  'sync.no-workers': { en: '{option_workers} must be 1 or more.', pt: '{option_workers} deve ser 1 ou mais.' },
  'sync.empty-listing': { en: 'The server lists no file.', pt: 'O servidor não lista nenhum arquivo.' },
  'sync.empty-listing-hint': { en: 'Sync again later.', pt: 'Sincronize de novo mais tarde.' },
  'sync.overdue': {
    en: '{path} should have been published by now, and is not.',
    pt: '{path} já deveria ter sido publicado, mas não foi.',
  },
  'sync.older-copy': {
    en: '{path} is older than {current}, which stays current. {option_force} makes it the current version.',
    pt: '{path} é mais antigo que {current}, que continua vigente. Use {option_force} para torná-lo a versão vigente.',
  },
})
