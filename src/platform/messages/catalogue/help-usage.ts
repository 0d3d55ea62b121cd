import { entries } from '../entry.js'

export const helpUsage = entries({
  'usage.unknown-command': { en: 'unknown command {typed}', pt: 'comando desconhecido: {typed}' },
  'usage.unknown-option': { en: 'unknown option {typed}', pt: 'opção desconhecida: {typed}' },
  'usage.missing-argument': { en: 'missing required argument {name}', pt: 'falta o argumento obrigatório {name}' },
  'usage.missing-value': { en: 'option {flag} argument missing', pt: 'falta o valor da opção {flag}' },
  'usage.missing-option': { en: 'required option {flag} not specified', pt: 'falta a opção obrigatória {flag}' },
  'usage.conflict': {
    en: 'option {flag} cannot be used with option {other}',
    pt: 'a opção {flag} não pode ser usada com a opção {other}',
  },
  'usage.bad-choice': {
    en: 'option {flag} argument {typed} is invalid. Allowed choices are {choices}.',
    pt: 'o valor {typed} não serve para a opção {flag}. Os valores aceitos são {choices}.',
  },
  'usage.bad-value': {
    en: 'option {flag} argument {typed} is invalid. {why}',
    pt: 'o valor {typed} não serve para a opção {flag}. {why}',
  },
  'usage.bad-argument': {
    en: 'value {typed} is invalid for argument {name}. {why}',
    pt: 'o valor {typed} não serve para o argumento {name}. {why}',
  },
  'usage.too-many': {
    en: 'too many arguments for {command}. Expected {expected} but got {got}.',
    pt: 'argumentos demais para {command}: o máximo é {expected}, e você informou {got}.',
  },
  'usage.see-help': { en: '--help lists the commands and options.', pt: '--help lista os comandos e as opções.' },
  'usage.bad-variable': { en: '{name} cannot be "{text}".', pt: '{name} não pode ser "{text}".' },
  'usage.name-twice': { en: 'The name {name} is given twice.', pt: 'O nome {name} foi informado duas vezes.' },
  'usage.write-as': { en: 'Write it as {example}.', pt: 'Escreva assim: {example}.' },
  'usage.not-a-state': {
    en: '{name} is not a state. Write it as sp,rj.',
    pt: '{name} não é uma UF. Escreva assim: sp,rj.',
  },
  'usage.empty-path': { en: 'A path cannot be empty.', pt: 'O caminho não pode ser vazio.' },
  'usage.whole-number': { en: 'Give a whole number from 1 up.', pt: 'Informe um número inteiro a partir de 1.' },
  'usage.names': {
    en: 'Give one or more names, with commas between them.',
    pt: 'Informe um ou mais nomes, separados por vírgulas.',
  },
  'usage.size': {
    en: 'Give a size with its unit, such as 800MB or 8GB.',
    pt: 'Informe um tamanho com a unidade, como 800MB ou 8GB.',
  },
  'usage.switch': { en: 'Give 1 or 0.', pt: 'Informe 1 ou 0.' },
  'usage.port': { en: 'Give a number up to 65535.', pt: 'Informe um número até 65535.' },
  'usage.share': { en: 'Give a share from 0 to 100.', pt: 'Informe uma porcentagem de 0 a 100.' },
  'usage.hours': { en: 'Give a number of hours.', pt: 'Informe um número de horas.' },
  'usage.seconds': { en: 'Give a number of seconds.', pt: 'Informe um número de segundos.' },
  'usage.encoding': {
    en: 'Give utf-8, windows-1252 (or latin1), cp850 or mac-roman. UTF-16 is always detected.',
    pt: 'Informe utf-8, windows-1252 (ou latin1), cp850 ou mac-roman. UTF-16 é sempre detectado.',
  },
  'usage.delta-version': {
    en: 'After @, give a version such as 3 or a time such as 2026-01-31T18:00:00-03:00.',
    pt: 'Depois do @, informe uma versão, como 3, ou um instante, como 2026-01-31T18:00:00-03:00.',
  },
  'usage.delta-form': { en: 'Write name=DIR, or name=DIR@version.', pt: 'Escreva nome=PASTA ou nome=PASTA@versão.' },
  'usage.header-form': {
    en: 'A --header is not written as "Name: value", on one line.',
    pt: 'Um --header não está escrito como "Nome: valor", em uma só linha.',
  },
  'usage.query-needs-to': {
    en: 'With --query, give the folder of the Delta table with --to.',
    pt: 'Com --query, informe a pasta da tabela Delta em --to.',
  },
  'usage.table-or-query': { en: 'Give --table or --query.', pt: 'Informe --table ou --query.' },
  'usage.max-delete-alone': {
    en: '--max-delete has a use only with --delete-missing.',
    pt: '--max-delete só tem efeito com --delete-missing.',
  },
  'usage.drop-full-name': {
    en: 'A dataset is dropped only by its full name, <source>/<dataset>.',
    pt: 'Um conjunto só é removido pelo nome completo, <fonte>/<conjunto>.',
  },
  'demo.folder-taken-hint': {
    en: 'Give --dir a folder that is new or empty.',
    pt: 'Informe em --dir uma pasta nova ou vazia.',
  },
  'usage.print-parquet': { en: 'Parquet cannot be printed.', pt: 'Não é possível mostrar Parquet no terminal.' },
  'usage.print-parquet-hint': { en: 'Add --out FILE.parquet.', pt: 'Acrescente --out ARQUIVO.parquet.' },
  'usage.print-workbook': {
    en: 'A workbook cannot be printed.',
    pt: 'Não é possível mostrar uma planilha no terminal.',
  },
  'usage.print-workbook-hint': { en: 'Add --out FILE.xlsx.', pt: 'Acrescente --out ARQUIVO.xlsx.' },
  'usage.not-an-audit-report': {
    en: 'the file that is there is no report of an audit',
    pt: 'o arquivo que está lá não é um relatório de auditoria',
  },
  'usage.query-reads-it': { en: 'the query reads that file', pt: 'a consulta lê esse arquivo' },
  'usage.schema-not-json': { en: '{path} is not JSON: {cause}', pt: '{path} não é JSON: {cause}' },
  'usage.type-form': {
    en: '--type needs a column and a type, as in valor=DECIMAL, and it has {text}.',
    pt: '--type precisa de uma coluna e um tipo, como valor=DECIMAL, mas recebeu {text}.',
  },
  'usage.unknown-type': {
    en: '--type {text} does not name a valid type.',
    pt: '--type {text} não indica um tipo válido.',
  },
  'usage.unknown-type-hint': {
    en: 'The types are TEXT, BIGINT, INTEGER, DOUBLE, BOOLEAN, DATE, TIMESTAMP and DECIMAL. DECIMAL(12,2) has 12 digits, 2 of them decimals, and the most is 38.',
    pt: 'Os tipos são TEXT, BIGINT, INTEGER, DOUBLE, BOOLEAN, DATE, TIMESTAMP e DECIMAL. DECIMAL(12,2) tem 12 dígitos, dos quais 2 são casas decimais, e o máximo é 38.',
  },
  'usage.file-was-ingested': {
    en: 'that file was ingested into {table}, and may be the only copy of its data',
    pt: 'esse arquivo foi importado para {table} e pode ser a única cópia dos dados dele',
  },
  'usage.unknown-format': {
    en: 'The name {out} does not tell which format to write.',
    pt: 'O nome {out} não indica qual formato gravar.',
  },
  'usage.unknown-format-hint': {
    en: 'End it in .csv, .json, .parquet or .xlsx, or give --format.',
    pt: 'Termine o nome em .csv, .json, .parquet ou .xlsx, ou informe --format.',
  },
  'usage.empty-lake': { en: 'There is no dataset in {lakeDir}.', pt: 'Não há nenhum conjunto de dados em {lakeDir}.' },
  'usage.empty-lake-hint': { en: 'Name the lake with --lake.', pt: 'Informe o lake com --lake.' },
  'usage.nothing-to-check': {
    en: '{name} is neither a folder nor a dataset of {lakeDir}.',
    pt: '{name} não é uma pasta nem um conjunto de {lakeDir}.',
  },
  'usage.nothing-to-check-hint': { en: 'See: lagoa lake list', pt: 'Veja: lagoa lake list' },
  'usage.no-such-dataset': {
    en: 'The lake {lakeDir} has no dataset named {name}.',
    pt: 'O lake {lakeDir} não tem nenhum conjunto chamado {name}.',
  },
  'usage.only-datasets': {
    en: '{name} names the Delta table {dir}, and this command takes only datasets.',
    pt: '{name} é a tabela Delta {dir}, e este comando só aceita conjuntos de dados.',
  },
  'usage.only-datasets-hint': { en: 'See: lagoa delta --help', pt: 'Veja: lagoa delta --help' },
  'usage.two-queries': {
    en: 'Give the SQL or {option_file}, and not both.',
    pt: 'Informe o SQL ou {option_file}, e não os dois.',
  },
  'usage.param-form': {
    en: 'Write a parameter as name=value.',
    pt: 'Escreva o parâmetro como nome=valor.',
  },
})
