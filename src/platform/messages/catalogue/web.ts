import { entries } from '../entry.js'

export const web = entries({
  'web.other-host': {
    en: 'Only 127.0.0.1 and localhost are served.',
    pt: 'Só os endereços 127.0.0.1 e localhost são atendidos.',
  },
  'web.other-origin': { en: 'Other origins are refused.', pt: 'Requisições de outras origens são recusadas.' },
  'web.no-token': {
    en: 'Open the whole address that lagoa ui printed.',
    pt: 'Abra o endereço inteiro que o lagoa ui mostrou.',
  },
  'web.not-found': { en: 'There is nothing at this address.', pt: 'Não há nada neste endereço.' },
  'web.large-request': { en: 'The request has more than 64 MB.', pt: 'A requisição tem mais de 64 MB.' },
  'web.not-a-folder': { en: '{path} is not a folder.', pt: '{path} não é uma pasta.' },
  'web.port-refused': {
    en: 'The port {port} cannot be used: {cause}',
    pt: 'Não é possível usar a porta {port}: {cause}',
  },
  'web.other-port': {
    en: 'Give another with {option_port}, or leave it out for a free one.',
    pt: 'Informe outra com {option_port}, ou omita a opção para usar uma porta livre.',
  },
  'web.bad-name': {
    en: 'A file cannot be stored as {name}.',
    pt: 'Não é possível guardar um arquivo com o nome {name}.',
  },
  'web.bad-name-hint': { en: 'Rename it, and drop it again.', pt: 'Mude o nome dele e solte-o aqui de novo.' },
  'web.upload-exists': { en: 'There is already a file at {path}.', pt: 'Já existe um arquivo em {path}.' },
  'web.no-job': { en: 'There is no job named {name}.', pt: 'Não existe uma tarefa chamada {name}.' },
  'web.cancelled': { en: 'Cancelled.', pt: 'Cancelado.' },
  'web.busy': { en: '{count, number} jobs are running.', pt: 'Já há {count, number} tarefas em andamento.' },
  'web.wait': { en: 'Cancel one, or wait for it.', pt: 'Cancele uma delas ou espere que termine.' },
  'web.killed': {
    en: 'The process of this job ended with {signal}.',
    pt: 'O processo desta tarefa foi encerrado por {signal}.',
  },
  'web.exited': {
    en: 'The process of this job ended with the code {status}.',
    pt: 'O processo desta tarefa terminou com o código {status}.',
  },
  'web.out-of-memory': {
    en: 'It may have run out of memory. The terminal may say more.',
    pt: 'Pode ter faltado memória. Veja se o terminal diz algo mais.',
  },
  'web.a-yaml-name': { en: 'a name that ends in .yaml', pt: 'um nome terminado em .yaml' },
  'web.name-taken': { en: 'There is already a file named {path}.', pt: 'Já existe um arquivo chamado {path}.' },
  'web.changed-meanwhile': {
    en: '{path} was changed by something else.',
    pt: '{path} foi alterado por outro programa.',
  },
  'web.save-elsewhere': {
    en: 'Save under another name, or open that file.',
    pt: 'Salve com outro nome ou abra esse arquivo.',
  },
  'field.in-yaml': { en: '{key} (in the YAML)', pt: '{key} (no YAML)' },
  'field.in-command': { en: '{flag} (on the command line)', pt: '{flag} (na linha de comando)' },
  'field.separator': { en: 'the source\'s "Separator"', pt: '"Separador" (na fonte)' },
  'field.encoding': { en: 'the source\'s "Encoding"', pt: '"Codificação" (na fonte)' },
  'field.decimal-mark': { en: 'the source\'s "Decimal mark"', pt: '"Separador decimal" (na fonte)' },
  'field.date-order': { en: 'the source\'s "Dates"', pt: '"Datas" (na fonte)' },
  'field.header-row': { en: 'the source\'s "Header line"', pt: '"Linha do cabeçalho" (na fonte)' },
  'field.last-row': { en: 'the source\'s "Last line"', pt: '"Última linha" (na fonte)' },
  'field.sheets': { en: 'the source\'s "Sheets"', pt: '"Abas" (na fonte)' },
  'field.members': { en: 'the source\'s "Members of an archive"', pt: '"Itens do arquivo compactado" (na fonte)' },
  'field.types': { en: 'the schema cast\'s "Type"', pt: '"Tipo" (em Schema cast)' },
  'field.name': { en: 'the writer\'s "Name"', pt: '"Nome" (em Lakehouse writer)' },
  'field.replace': { en: 'the writer\'s "replace everything"', pt: '"substituir tudo" (em Lakehouse writer)' },
  'field.partition-by': { en: 'the writer\'s "Partition by"', pt: '"Particionar por" (em Lakehouse writer)' },
  'field.key': { en: 'the writer\'s "Key"', pt: '"Chave" (em Lakehouse writer)' },
  'field.delete-missing': {
    en: 'the writer\'s "Rows that the source lacks"',
    pt: '"Linhas que a fonte não tem" (em Lakehouse writer)',
  },
  'field.long': {
    en: 'the source\'s "Years and months become rows"',
    pt: '"Anos e meses viram linhas" (na fonte)',
  },
  'field.hidden-sheets': { en: 'the source\'s "Hidden sheets"', pt: '"Abas ocultas" (na fonte)' },
  'field.merged-numbers': { en: 'the source\'s "Merged numbers"', pt: '"Números mesclados" (na fonte)' },
  'field.drop-totals': {
    en: 'the source\'s "Drop totals that do not add up"',
    pt: '"Descartar totais que não batem" (na fonte)',
  },
  'field.keep-totals': {
    en: 'the source\'s "Keep totals"',
    pt: '"Manter totais" (na fonte)',
  },
  'field.null-tokens': {
    en: 'the source\'s "Stands for no value"',
    pt: '"Indica ausência de valor" (na fonte)',
  },
  'web.an-id': {
    en: 'an id that the server gave',
    pt: 'um identificador dado pelo servidor',
  },
  'web.result-gone': {
    en: 'That result is no longer kept. Run the query again, and then export it.',
    pt: 'Esse resultado não está mais guardado. Execute a consulta de novo e depois exporte.',
  },
  'web.not-in-demo': {
    en: "Real data never goes into the demo's lake. Leave the demo first.",
    pt: 'Dados reais nunca entram no lake da demonstração. Saia da demonstração primeiro.',
  },
  'field.where': {
    en: 'the filter',
    pt: 'o filtro',
  },
  'field.by': {
    en: 'the row variable',
    pt: 'a variável de linha',
  },
  'field.column-variable': {
    en: 'a column variable',
    pt: 'uma variável de coluna',
  },
  'field.years': {
    en: 'a choice of years',
    pt: 'uma escolha de anos',
  },
})
