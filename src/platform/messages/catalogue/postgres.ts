import { entries } from '../entry.js'

export const postgres = entries({
  'sql.unstorable-type': {
    en: 'The column {column} has the type {type}, which a lake does not store',
    pt: 'A coluna {column} é do tipo {type}, que um lake não armazena',
  },
  'sql.unstorable-type-hint': {
    en: 'Cast it in the query: to VARCHAR, to TIMESTAMP, or with to_json().',
    pt: 'Converta-a na consulta: para VARCHAR, para TIMESTAMP ou com to_json().',
  },
  'sql.inexact-value': {
    en: 'The column {column} holds {value}, which a {type} cannot hold exactly',
    pt: 'A coluna {column} contém {value}, que o tipo {type} não guarda com exatidão',
  },
  'sql.query-failed': { en: 'The query failed: {cause}', pt: 'A consulta falhou: {cause}' },
  'sql.query-cut-short': {
    en: 'The query failed: it stopped after its first rows',
    pt: 'A consulta falhou: parou depois das primeiras linhas',
  },
  'sql.query-empty': { en: 'The query failed: it is empty', pt: 'A consulta está vazia' },
  'sql.limits-refused': {
    en: 'DuckDB refused the limits {limits}: {cause}',
    pt: 'O DuckDB recusou os limites {limits}: {cause}',
  },
  'sql.limits-form': {
    en: 'Give memory as a size such as 8GB, and threads as a positive integer.',
    pt: 'Informe a memória como um tamanho, por exemplo 8GB, e as threads como um inteiro positivo.',
  },
  'postgres.no-database': { en: 'it has no database of that name', pt: 'não há banco de dados com esse nome' },
  'postgres.too-many-connections': {
    en: 'it has too many connections already',
    pt: 'o limite de conexões foi atingido',
  },
  'postgres.not-ready': {
    en: 'it is starting up or shutting down',
    pt: 'o servidor está iniciando ou sendo desligado',
  },
  'postgres.needs-password': { en: 'it asks for a password', pt: 'o servidor pede uma senha' },
  'postgres.timed-out': { en: 'it did not answer in time', pt: 'o servidor não respondeu a tempo' },
  'postgres.closed': { en: 'the server closed the connection', pt: 'o servidor encerrou a conexão' },
  'postgres.wrong-password': {
    en: 'password authentication failed for user "{user}"',
    pt: 'a senha do usuário "{user}" não foi aceita',
  },
  'postgres.cannot-connect': {
    en: 'Cannot connect to PostgreSQL at {database}: {fault}.',
    pt: 'Não foi possível conectar ao PostgreSQL em {database}: {fault}.',
  },
  'postgres.cannot-connect-hint': {
    en: 'Check the address, and that the server runs. PGPASSWORD or ~/.pgpass can hold the password.',
    pt: 'Confira o endereço e se o servidor está no ar. A senha pode ficar em PGPASSWORD ou em ~/.pgpass.',
  },
  'postgres.missing': {
    en: 'PostgreSQL at {database} found no {kind, select, table {table} column {column} other {schema}} named {name}.',
    pt: 'O PostgreSQL em {database} não encontrou {kind, select, table {a tabela} column {a coluna} other {o esquema}} {name}.',
  },
  'postgres.no-privilege': {
    en: 'PostgreSQL at {database} denies this user the permission that it needs on {name}.',
    pt: 'O PostgreSQL em {database} nega a este usuário a permissão necessária em {name}.',
  },
  'postgres.ask-for-grant': {
    en: 'Ask the owner of the database for a GRANT, or connect as another user.',
    pt: 'Peça um GRANT a quem administra o banco ou conecte-se com outro usuário.',
  },
  'postgres.answered': {
    en: 'PostgreSQL at {database} answered: {text}',
    pt: 'O PostgreSQL em {database} respondeu: {text}',
  },
  'postgres.connection-lost': {
    en: 'The connection to PostgreSQL at {database} was lost: {fault}.',
    pt: 'A conexão com o PostgreSQL em {database} caiu: {fault}.',
  },
  'postgres.run-again': {
    en: 'Nothing was left half done. Run the command again.',
    pt: 'Nada ficou pela metade. Rode o comando de novo.',
  },
  'postgres.not-a-url': {
    en: 'The address of the database is not a PostgreSQL URL.',
    pt: 'O endereço do banco de dados não é uma URL do PostgreSQL.',
  },
  'postgres.not-a-url-hint': {
    en: 'Write postgres://user:password@host:5432/database, with @ : / ? # % in a password percent-encoded.',
    pt: 'Escreva postgres://usuario:senha@servidor:5432/banco. Na senha, codifique @ : / ? # % como em uma URL (@ vira %40).',
  },
  'mart.repeated-column': { en: 'The column {name} comes twice.', pt: 'A coluna {name} aparece duas vezes.' },
  'mart.long-column-name': {
    en: "The column {name} has a name longer than PostgreSQL's {bytes} bytes.",
    pt: 'O nome da coluna {name} passa dos {bytes} bytes que o PostgreSQL aceita.',
  },
  'mart.name-with-as': { en: 'Name it with AS in the query.', pt: 'Dê outro nome a ela na consulta, com AS.' },
  'mart.not-a-table': {
    en: '{table} at {database} is not a plain table.',
    pt: '{table}, em {database}, não é uma tabela comum.',
  },
  'mart.not-a-table-hint': { en: 'Give another name.', pt: 'Informe outro nome.' },
  'mart.table-changed': {
    en: 'The table {table} at {database} is no longer the table that Lagoa published, and publishing would delete its rows.',
    pt: 'A tabela {table}, em {database}, já não é a que o Lagoa publicou, e publicar apagaria as linhas dela.',
  },
  'mart.table-foreign': {
    en: 'The table {table} at {database} was never published by Lagoa, and publishing would delete its rows.',
    pt: 'A tabela {table}, em {database}, nunca foi publicada pelo Lagoa, e publicar apagaria as linhas dela.',
  },
  'mart.rename-or-adopt': {
    en: 'Give another name with {option_table}. To replace its rows, now and at later runs, add {option_adopt} once.',
    pt: 'Informe outro nome com {option_table}. Para substituir as linhas dela, agora e nas próximas execuções, use {option_adopt} uma vez.',
  },
  'mart.table-unchanged': { en: 'The table is as it was.', pt: 'A tabela ficou como estava.' },
  'mart.few-rows': {
    en: 'The result has {rows, plural, one {# row} other {# rows}} where {table} has {rowsBefore, number}, so the earlier rows stay.',
    pt: 'O resultado tem {rows, plural, =0 {0 linhas} one {# linha} other {# linhas}} e {table} tem {rowsBefore, number}, por isso as linhas anteriores foram mantidas.',
  },
  'series.few-values': {
    en: '{file} has {values, plural, one {# value} other {# values}} where an earlier copy had {before, number}, so nothing of this id was loaded.',
    pt: '{file} tem {values, plural, =0 {0 valores} one {# valor} other {# valores}}, contra {before, number} de uma cópia anterior, e por isso nada deste id foi carregado.',
  },
  'flag.load-force': {
    en: 'load even a copy that has lost over half of its values',
    pt: 'carrega mesmo uma cópia que perdeu mais da metade dos valores',
  },
  'flag.mart-force': {
    en: "publish even a result that has under half of the table's rows",
    pt: 'publica mesmo um resultado com menos da metade das linhas da tabela',
  },
  'mart.value-would-change': {
    en: 'The column {column} holds {value}, which the {type} of {table} would change.',
    pt: 'A coluna {column} contém {value}, que o tipo {type} de {table} alteraria.',
  },
  'mart.round-or-widen': {
    en: 'Round or cast it in the query, or widen the column.',
    pt: 'Arredonde ou converta o valor na consulta, ou amplie o tipo da coluna.',
  },
  'mart.would-cascade': {
    en: 'Replacing the rows of {table} would change {dependent}, through its foreign key.',
    pt: 'Substituir as linhas de {table} alteraria {dependent}, por causa da chave estrangeira.',
  },
  'mart.defer-key': {
    en: 'Make that key NO ACTION and DEFERRABLE.',
    pt: 'Defina essa chave como NO ACTION e DEFERRABLE.',
  },
  'mart.missing-columns': {
    en: 'The query lacks the {count, plural, one {column} other {columns}} {columns} of {table}.',
    pt: 'A consulta não traz {count, plural, one {a coluna} other {as colunas}} {columns} de {table}.',
  },
  'mart.select-or-drop': {
    en: 'Select it, as NULL if need be, or drop it from the table.',
    pt: 'Inclua na consulta o que falta, como NULL se for preciso, ou remova-o da tabela.',
  },
  'mart.too-many-rows': {
    en: 'The result has more than {maxRows, plural, one {# row} other {# rows}}, which is microdata rather than a mart.',
    pt: 'O resultado tem mais de {maxRows, plural, one {# linha} other {# linhas}}: são microdados, e não um mart.',
  },
  'mart.too-many-rows-hint': {
    en: 'Aggregate it further, and leave microdata in the lake. If it must go, raise {option_maxRows}.',
    pt: 'Agregue mais e deixe os microdados no lake. Se precisar publicá-los, aumente {option_maxRows}.',
  },
  'mart.bad-name': { en: 'A mart cannot be named {table}.', pt: 'Um mart não pode se chamar {table}.' },
  'mart.bad-name-hint': {
    en: 'Give table or schema.table, of up to 63 bytes.',
    pt: 'Informe tabela ou esquema.tabela, com até 63 bytes.',
  },
  'mart.bad-max-rows': {
    en: '{option_maxRows} is a whole number from 1 up.',
    pt: '{option_maxRows} deve ser um número inteiro a partir de 1.',
  },
  'mart.count-differs': {
    en: '{table} would hold {stored, plural, one {# row} other {# rows}} where the result has {rows, number}, so it was left as it was.',
    pt: '{table} ficaria com {stored, plural, one {# linha} other {# linhas}}, mas o resultado tem {rows, number}; por isso ela ficou como estava.',
  },
  'mart.count-differs-hint': {
    en: 'Look at its triggers, rules and row security.',
    pt: 'Confira os gatilhos, as regras e a segurança por linha da tabela.',
  },
  'series.damaged-file': { en: '{path} cannot be loaded: {fault}.', pt: 'Não é possível carregar {path}: {fault}.' },
  'series.damaged-file-hint': {
    en: 'Move it out of the archive, and sync again.',
    pt: 'Tire-o do acervo e sincronize de novo.',
  },
  'series.foreign-tables': {
    en: 'The schema {schema} at {database} holds {held}, which is not the set of tables that {sourceId} load made.',
    pt: 'O esquema {schema}, em {database}, contém {held}, e essas não são as tabelas que {sourceId} load criou.',
  },
  'series.foreign-tables-hint': {
    en: 'Nothing was changed. Give the load a schema of its own, with {option_schema}.',
    pt: 'Nada foi alterado. Dê à carga um esquema só dela, com {option_schema}.',
  },
  'series.not-as-manifest': {
    en: 'its bytes are not those that its manifest records',
    pt: 'o conteúdo não é o que o manifesto registra',
  },
  'series.nothing-archived': { en: '{folder} holds nothing of {wanted}.', pt: '{folder} não tem nada de {wanted}.' },
  'series.nothing-archived-hint': {
    en: 'Fetch it first: lagoa {sourceId} sync {ids} -o DIR',
    pt: 'Baixe primeiro: lagoa {sourceId} sync {ids} -o PASTA',
  },
  'series.not-a-list': { en: 'it is not a JSON list of values', pt: 'não é uma lista de valores em JSON' },
  'series.not-a-date': { en: '{value} is not a date', pt: '{value} não é uma data' },
  'series.not-a-number': { en: 'the value of {date} is {value}', pt: 'o valor de {date} é {value}' },
  'series.two-values': { en: 'it has two values for {key}', pt: 'há dois valores para {key}' },
  'series.no-name': {
    en: '{file} gives no name, so the series is not described',
    pt: '{file} não traz o nome, e por isso a série fica sem descrição',
  },
  'series.empty-reply': { en: '{file} has no values', pt: '{file} não tem valores' },
  'series.no-values': { en: 'its values are not in the archive', pt: 'os valores não estão no acervo' },
  'series.unknown-variable': {
    en: '{path} does not show which of its dimensions is the variable.',
    pt: '{path} não mostra qual das dimensões é a variável.',
  },
  'series.unknown-variable-hint': {
    en: "That takes the reply's header row or the table's metadata, and lagoa sidra sync fetches both.",
    pt: 'Para isso é preciso o cabeçalho da resposta ou os metadados da tabela, e lagoa sidra sync baixa os dois.',
  },
  'series.guessed-variable': {
    en: '{file} has no header row, so {dimension}, which sets the unit, is taken for the variable',
    pt: '{file} não tem cabeçalho; {dimension}, que define a unidade, foi tomada como a variável',
  },
  'series.stray-row': {
    en: 'a row lacks a code, or is not of the period {period}',
    pt: 'uma linha está sem código ou não é do período {period}',
  },
  'series.not-json': { en: 'it is not JSON', pt: 'não é JSON' },
  'series.missing-parts': {
    en: 'the archive lacks parts of {requests}; sync again, and then load',
    pt: 'faltam no acervo partes de {requests}; sincronize de novo e depois carregue',
  },
  'postgres.no-tls': {
    en: 'the server does not offer TLS, which sslmode asks for',
    pt: 'o servidor não oferece TLS, que o sslmode exige',
  },
  'postgres.bad-sslmode': {
    en: 'sslmode must be one of these: {modes}.',
    pt: 'O sslmode deve ser um destes: {modes}.',
  },
})
