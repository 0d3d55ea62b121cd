import { entries } from '../entry.js'

export const query = entries({
  'query.failed-late': {
    en: 'The query failed after its first rows.',
    pt: 'A consulta falhou depois das primeiras linhas.',
  },
  'query.only-reads': {
    en: 'Only one query that reads can run here: SELECT, FROM, WITH, DESCRIBE, SUMMARIZE or SHOW.',
    pt: 'Aqui só é possível rodar uma consulta de leitura por vez: SELECT, FROM, WITH, DESCRIBE, SUMMARIZE ou SHOW.',
  },
  'query.only-reads-hint': {
    en: 'A PIVOT needs its IN list. The command lagoa query runs any statement.',
    pt: 'Um PIVOT precisa da lista IN. O comando lagoa query roda qualquer instrução.',
  },
  'query.function-refused': {
    en: 'The function {name} cannot run here, where a query only reads.',
    pt: 'A função {name} não pode ser usada aqui, onde as consultas são só de leitura.',
  },
  'query.use-command': { en: 'Use the command lagoa query.', pt: 'Use o comando lagoa query.' },
  'query.thousands': {
    en: 'The parameter {name} is {value}, whose point could mark thousands or a fraction. Write {whole} or {fraction}.',
    pt: 'O parâmetro {name} é {value}, cujo ponto pode separar milhar ou decimais. Escreva {whole} ou {fraction}.',
  },
  'query.unused-parameter': {
    en: 'A value was given for {use}, which the query does not use.',
    pt: 'Foi informado um valor para {use}, que a consulta não usa.',
  },
  'query.columns-origin': {
    en: 'The pattern of COLUMNS would also take {column}. Narrow the pattern, or use {column} in a subquery only.',
    pt: 'O padrão de COLUMNS também pegaria {column}. Restrinja o padrão, ou use {column} apenas em uma subconsulta.',
  },
  'query.natural-origin': {
    en: 'A NATURAL JOIN would also pair the rows by {column}. Name the columns, with JOIN … USING.',
    pt: 'Um NATURAL JOIN também ligaria as linhas por {column}. Indique as colunas, com JOIN … USING.',
  },
  'query.number-or-text': {
    en: 'The parameter {name} is {value}, and the query leaves in doubt whether it is a number or text.',
    pt: 'O parâmetro {name} é {value}, e a consulta não deixa claro se ele é número ou texto.',
  },
  'query.number-or-text-hint': {
    en: 'Cast it where it is used: write {use}::BIGINT or {use}::DOUBLE for a number, or {use}::VARCHAR for a code. A number takes a point as its decimal mark: 9.5.',
    pt: 'Converta-o onde ele é usado: escreva {use}::BIGINT ou {use}::DOUBLE para um número, ou {use}::VARCHAR para um código. Nos números, o separador decimal é o ponto: 9.5.',
  },
  'query.cast-parameters': {
    en: 'A parameter ({uses}) may have been taken for text. Where it is a number, cast it, as in {use}::BIGINT or {use}::DOUBLE.',
    pt: 'Um parâmetro ({uses}) pode ter sido tomado por texto. Onde ele for um número, converta-o, como em {use}::BIGINT ou {use}::DOUBLE.',
  },
  'query.short-date': {
    en: 'The parameter {name} is {value}. Write a date as YYYY-MM-DD.',
    pt: 'O parâmetro {name} é {value}. Escreva a data como AAAA-MM-DD.',
  },
  'query.files-changed': {
    en: 'The files of {view} changed while the query ran.',
    pt: 'Os arquivos de {view} mudaram durante a consulta.',
  },
  'query.run-again': { en: 'Run it again.', pt: 'Rode-a de novo.' },
  'query.empty': { en: 'The query is empty.', pt: 'A consulta está vazia.' },
  'query.empty-hint': {
    en: 'SHOW TABLES lists what can be queried.',
    pt: 'SHOW TABLES lista o que pode ser consultado.',
  },
  'query.audit-repairs': {
    en: 'lagoa lake audit says how to repair it.',
    pt: 'O comando lagoa lake audit diz como fazer o reparo.',
  },
  'query.broken-view': {
    en: 'The view {name} cannot be made: {cause}',
    pt: 'Não foi possível criar a view {name}: {cause}',
  },
  'query.no-dataset': {
    en: 'The lake {lake} has no dataset named {name}.',
    pt: 'O lake {lake} não tem nenhum conjunto de dados chamado {name}.',
  },
  'query.empty-lake': {
    en: 'It has no datasets at all. Give another with {option_lakeDir}.',
    pt: 'Ele não tem conjunto algum. Informe outro lake com {option_lakeDir}.',
  },
  'query.cell-too-long': {
    en: 'The column {column} has a value of {length, number} characters, and a cell holds {limit, number}.',
    pt: 'A coluna {column} tem um valor de {length, number} caracteres, e em uma célula cabem {limit, number}.',
  },
  'query.cell-too-long-hint': {
    en: 'Write CSV or Parquet, or shorten it with left().',
    pt: 'Grave em CSV ou Parquet, ou encurte o valor com left().',
  },
  'query.too-wide': {
    en: 'The result has {count, number} columns, and a sheet holds {limit, number}.',
    pt: 'O resultado tem {count, number} colunas, e em uma aba cabem {limit, number}.',
  },
  'query.too-wide-hint': { en: 'Write CSV or Parquet.', pt: 'Grave em CSV ou Parquet.' },
  'explore.too-many-values': {
    en: 'These columns have too many different values for a map.',
    pt: 'Essas colunas têm valores distintos demais para um mapa.',
  },
  'explore.too-many-values-hint': { en: 'Choose others.', pt: 'Escolha outras.' },
  'explore.code-of-version': {
    en: '{mark} The files of version {version}\n{code}',
    pt: '{mark} Os arquivos da versão {version}\n{code}',
  },
  'query.at-line': {
    en: '{problem}\n\nLINE {line}: {text}\n{caret}',
    pt: '{problem}\n\nLINHA {line}: {text}\n {caret}',
  },
  'query.duckdb-says': {
    en: 'The query failed. DuckDB says: {text}',
    pt: 'A consulta falhou. O DuckDB informa: {text}',
  },
  'query.syntax': {
    en: 'The query has a syntax error at or near {near}.',
    pt: 'A consulta tem um erro de sintaxe perto de {near}.',
  },
  'query.ends-early': {
    en: 'The query has a syntax error at its end: something is missing there.',
    pt: 'A consulta tem um erro de sintaxe no final: falta alguma coisa ali.',
  },
  'query.open-quote': {
    en: 'The query has a quote that never closes, at {near}.',
    pt: 'A consulta tem aspas que não se fecham, em {near}.',
  },
  'query.no-column': {
    en: 'No table in FROM has a column named "{name}".',
    pt: 'Nenhuma tabela do FROM tem uma coluna chamada "{name}".',
  },
  'query.no-from': {
    en: 'The query names the column "{name}", but has no FROM.',
    pt: 'A consulta cita a coluna "{name}", mas não tem FROM.',
  },
  'query.no-column-in': {
    en: 'The table "{table}" has no column named "{name}".',
    pt: 'A tabela "{table}" não tem uma coluna chamada "{name}".',
  },
  'query.no-table': { en: 'No table in FROM is named "{name}".', pt: 'Nenhuma tabela do FROM se chama "{name}".' },
  'query.no-function': { en: 'There is no function named {name}.', pt: 'Não existe uma função chamada {name}.' },
  'query.no-type': { en: 'There is no type named {name}.', pt: 'Não existe um tipo chamado {name}.' },
  'query.no-file': { en: 'No file matches "{pattern}".', pt: 'Nenhum arquivo corresponde a "{pattern}".' },
  'query.ambiguous': {
    en: 'The column name "{name}" is ambiguous: write {first} or {second}.',
    pt: 'O nome de coluna "{name}" é ambíguo: escreva {first} ou {second}.',
  },
  'query.not-grouped': {
    en: 'The column "{name}" must be in GROUP BY, or inside an aggregate function such as sum() or any_value().',
    pt: 'A coluna "{name}" precisa estar no GROUP BY ou dentro de uma função de agregação, como sum() ou any_value().',
  },
  'query.not-converted': {
    en: 'Could not convert the text {value} to {type}.',
    pt: 'Não foi possível converter o texto {value} para {type}.',
  },
  'query.column-not-converted': {
    en: 'Could not convert the text {value}, of the column {column}, to {type}.',
    pt: 'Não foi possível converter o texto {value}, da coluna {column}, para {type}.',
  },
  'query.out-of-range': {
    en: 'The value {value} is out of range for the type {type}.',
    pt: 'O valor {value} não cabe no tipo {type}.',
  },
  'query.date-format': {
    en: 'The text {value} does not have the expected format, {format}.',
    pt: 'O texto {value} não está no formato esperado, {format}.',
  },
  'query.no-such-date': { en: 'The date or time {value} does not exist.', pt: 'A data ou hora {value} não existe.' },
  'query.not-comparable': {
    en: 'Values of the types {first} and {second} cannot be compared. Convert one with CAST.',
    pt: 'Não é possível comparar valores dos tipos {first} e {second}. Converta um deles com CAST.',
  },
  'query.wrong-arguments': {
    en: 'No function takes the types in {call}. Convert them with CAST. The candidates are:{candidates}',
    pt: 'Nenhuma função aceita os tipos de {call}. Converta-os com CAST. As formas aceitas são:{candidates}',
  },
  'query.out-of-memory': {
    en: 'The query ran out of memory, with {used} of {limit} in use.',
    pt: 'Faltou memória para a consulta, com {used} de {limit} em uso.',
  },
  'query.out-of-memory-hint': {
    en: 'Start it with SET threads = 1 or SET preserve_insertion_order = false, or allow it more in QUANTILICA_DUCKDB_MEMORY.',
    pt: 'Comece-a com SET threads = 1 ou SET preserve_insertion_order = false, ou dê mais memória em QUANTILICA_DUCKDB_MEMORY.',
  },
  'query.no-access': {
    en: 'Permission denied: the query may not open "{path}".',
    pt: 'A consulta não tem permissão para abrir "{path}".',
  },
  'query.no-access-hint': {
    en: 'Only the lake can be read here. Ingest the file first.',
    pt: 'Aqui só é possível ler o lake. Importe o arquivo antes.',
  },
  'query.database-called-br': {
    en: 'A database called br could not be told from the schema br of the ready views. Choose another name.',
    pt: 'Um banco chamado br se confundiria com o schema br das views prontas. Escolha outro nome.',
  },
})
