import { entries } from '../entry.js'

export const pipeline = entries({
  'pipeline.located': { en: '{file}:{line}:{column}: {text}', pt: '{file}:{line}:{column}: {text}' },
  'pipeline.hinted': { en: '{located}\n  {hint}', pt: '{located}\n  {hint}' },
  'pipeline.lines': { en: '{first}\n{rest}', pt: '{first}\n{rest}' },
  'pipeline.mistakes': { en: '{count, number} mistakes', pt: '{count, number} erros' },
  'pipeline.about-version': { en: 'Write "version: 1".', pt: 'Escreva "version: 1".' },
  'pipeline.later-version': {
    en: 'A later version needs a later release of Lagoa.',
    pt: 'Uma versão posterior exige um Lagoa mais novo.',
  },
  'pipeline.about-source': {
    en: 'Where the rows come from: files, url, sql or postgres.',
    pt: 'De onde vêm as linhas: files, url, sql ou postgres.',
  },
  'pipeline.about-table': { en: 'A table or a view.', pt: 'Uma tabela ou uma view.' },
  'pipeline.about-rules': {
    en: 'A list of rules, which judge values after the cast.',
    pt: 'Uma lista de regras, que avaliam os valores depois da conversão de tipo.',
  },
  'pipeline.about-writer': {
    en: 'Where the rows go, such as {example}.',
    pt: 'Para onde vão as linhas, como em {example}.',
  },
  'pipeline.about-dataset': {
    en: "The dataset's name in its layer.",
    pt: 'O nome do conjunto de dados dentro da camada.',
  },
  'pipeline.about-delta-table': {
    en: "The table's name in its layer, under the lake's _delta.",
    pt: 'O nome da tabela dentro da camada, na pasta _delta do lake.',
  },
  'pipeline.about-key': {
    en: 'The column, or the list of columns, that tells rows apart.',
    pt: 'A coluna, ou a lista de colunas, que identifica cada linha.',
  },
  'pipeline.a-folder': { en: 'the name of a folder', pt: 'um nome de pasta' },
  'pipeline.folder-letters': {
    en: 'Start with an ASCII letter or a digit, and go on with those, ".", "_" and "-".',
    pt: 'Comece com uma letra sem acento ou um dígito; depois valem também ".", "_" e "-".',
  },
  'pipeline.a-header': { en: 'the name of a header', pt: 'o nome de um cabeçalho HTTP' },
  'pipeline.header-not-text': { en: '{where} must be text', pt: '{where} deve ser um texto' },
  'pipeline.no-schema-file': { en: 'there is no file at {path}', pt: 'o arquivo {path} não existe' },
  'pipeline.make-schema': {
    en: 'Make one with: lagoa schema infer FILE --json',
    pt: 'Gere um com: lagoa schema infer ARQUIVO --json',
  },
  'pipeline.unset': {
    en: '{where} needs the environment variable {name}',
    pt: '{where} precisa da variável de ambiente {name}',
  },
  'pipeline.set-variable': { en: 'Set it before the run.', pt: 'Defina-a antes da execução.' },
  'pipeline.bad-variable': {
    en: '{where} has a variable with no name or no end',
    pt: '{where} tem uma variável sem nome ou sem fechamento',
  },
  'pipeline.write-variable': {
    en: 'Write {variable}, or {escaped} for those characters.',
    pt: 'Escreva {variable} ou, se quiser os próprios caracteres, {escaped}.',
  },
  'pipeline.not-http': { en: 'source.url is not an HTTP address', pt: 'source.url não é um endereço HTTP' },
  'pipeline.start-http': { en: 'Start it with https:// or http://.', pt: 'Comece com https:// ou http://.' },
  'pipeline.bad-header': {
    en: 'source.headers.{name} holds a character that HTTP does not allow',
    pt: 'source.headers.{name} tem um caractere que o HTTP não permite',
  },
  'pipeline.line-break': { en: 'Look for a line break.', pt: 'Veja se há uma quebra de linha.' },
  'pipeline.bad-key': { en: 'source.key cannot name a Parquet', pt: 'source.key não serve como nome de um Parquet' },
  'pipeline.key-letters': {
    en: 'Use ASCII letters, digits, "_" and "-".',
    pt: 'Use letras sem acento, dígitos, "_" e "-".',
  },
  'pipeline.not-postgres': {
    en: 'source.postgres is not a PostgreSQL URL',
    pt: 'source.postgres não é uma URL do PostgreSQL',
  },
  'pipeline.start-postgres': { en: 'Start it with postgres://.', pt: 'Comece com postgres://.' },
  'pipeline.no-match': { en: 'no file matches {pattern}', pt: 'nenhum arquivo corresponde a {pattern}' },
  'pipeline.paths-start': {
    en: 'Paths start at {folder}, and take / between folders.',
    pt: 'Os caminhos partem de {folder} e usam / entre as pastas.',
  },
  'pipeline.try-query': { en: 'Try it with lagoa query.', pt: 'Teste-a com lagoa query.' },
  'pipeline.no-dataset': {
    en: 'the lake {lake} has no dataset named {name}',
    pt: 'o lake {lake} não tem um conjunto de dados chamado {name}',
  },
  'pipeline.empty-lake': {
    en: 'It has no datasets at all. Give another with {option_lakeDir}.',
    pt: 'Ele ainda não tem nenhum conjunto. Informe outro lake com {option_lakeDir}.',
  },
  'pipeline.reads-own': {
    en: 'the query reads {name}, which it also writes',
    pt: 'a consulta lê {name}, que ela mesma grava',
  },
  'pipeline.write-elsewhere': {
    en: 'Write to another layer or dataset.',
    pt: 'Grave em outra camada ou em outro conjunto.',
  },
  'pipeline.no-length': {
    en: '{label} was sent without a length, so a cut could go unseen: add a row_count rule',
    pt: '{label} veio sem o tamanho, e um corte passaria despercebido: acrescente uma regra row_count',
  },
  'pipeline.compressed': {
    en: 'the server compressed it with {encoding}',
    pt: 'o servidor compactou a resposta com {encoding}',
  },
  'pipeline.check-credentials': {
    en: 'Check the credentials in its headers or its address.',
    pt: 'Confira as credenciais nos cabeçalhos ou no endereço.',
  },
  'pipeline.check-address': { en: 'Check the address.', pt: 'Confira o endereço.' },
  'pipeline.retry': {
    en: 'Run it again later, or raise retries or timeout_seconds.',
    pt: 'Rode de novo mais tarde ou aumente retries ou timeout_seconds.',
  },
  'pipeline.several-tables': {
    en: 'The source holds {count, number} different tables, and a Delta table takes one.',
    pt: 'A fonte tem {count, number} tabelas diferentes, e uma tabela Delta só recebe uma.',
  },
  'pipeline.several-tables-hint': {
    en: 'Choose one with {option_sheets} or {option_members}.',
    pt: 'Escolha uma com {option_sheets} ou {option_members}.',
  },
  'pipeline.prune-delta': {
    en: '{option_prune} cannot take the rows of one file out of a Delta table.',
    pt: '{option_prune} não consegue tirar de uma tabela Delta as linhas de um só arquivo.',
  },
  'pipeline.prune-delta-hint': {
    en: 'To keep only what the source has now, use the mode overwrite, or merge with delete_missing.',
    pt: 'Para manter só o que a fonte tem agora, use o modo overwrite, ou merge com delete_missing.',
  },
  'pipeline.force-units': {
    en: 'Send it to another table, or give {option_force} if both mean the same or this one corrects the other.',
    pt: 'Envie-o para outra tabela, ou informe {option_force} se as duas unidades forem a mesma ou se esta corrige a outra.',
  },
  'pipeline.moved-header': {
    en: '{label}: "{header}" would go to the column {column}, and earlier files had it in {earlier}.',
    pt: '{label}: "{header}" iria para a coluna {column}, e nos arquivos anteriores ficou em {earlier}.',
  },
  'pipeline.moved-header-hint': {
    en: 'List each column in {option_schema}, with its name and its header.',
    pt: 'Liste cada coluna em {option_schema}, com o nome e o cabeçalho dela.',
  },
  'pipeline.corrected-content': {
    en: '{file} has the content that another file had before it was corrected.',
    pt: '{file} tem o conteúdo que outro arquivo tinha antes de ser corrigido.',
  },
  'pipeline.corrected-content-hint': {
    en: 'If it is an old copy, take it out of the source. If its rows belong in the table, give {option_sameName} add.',
    pt: 'Se for uma cópia antiga, tire-a da fonte. Se as linhas devem entrar na tabela, informe {option_sameName} add.',
  },
  'pipeline.untraced-rows': {
    en: '{file} is already in the table, which has no record of which rows are its own. They would count twice.',
    pt: '{file} já está na tabela, que não registra quais linhas vieram dele. Elas contariam duas vezes.',
  },
  'pipeline.untraced-file': {
    en: 'The table has rows of a file that has changed or is gone, and no record of its name. {files} could be {count, plural, one {its correction} other {corrections}} or new data.',
    pt: 'A tabela tem linhas de um arquivo que mudou ou não está mais na origem, e não registra o nome dele. {files} {count, plural, one {pode ser a correção dele} other {podem ser correções}} ou dados novos.',
  },
  'pipeline.untraced-file-hint': {
    en: 'For new data, give {option_sameName} add once; names are recorded from then on. For a correction, run all the files once with the mode overwrite.',
    pt: 'Se são dados novos, informe {option_sameName} add uma vez; daí em diante os nomes ficam registrados. Se é uma correção, execute todos os arquivos uma vez no modo overwrite.',
  },
  'pipeline.earlier-formulas': {
    en: 'In {label}, {column} is read as plain text such as 0012, and release 0.1.0 stored it in this table as a formula such as ="0012". The two would not match.',
    pt: 'Em {label}, {column} é lida como texto simples, como 0012, e a versão 0.1.0 a gravou nesta tabela como fórmula, como ="0012". Os dois não coincidiriam.',
  },
  'pipeline.earlier-formulas-hint': {
    en: 'Run all the files into a new table, or give {option_asWritten} to go on with the formulas. To have both spellings, give {option_force} once.',
    pt: 'Carregue todos os arquivos em uma tabela nova, ou informe {option_asWritten} para continuar com as fórmulas. Para ficar com as duas grafias, informe {option_force} uma vez.',
  },
  'pipeline.untidy-keys': {
    en: 'The table has {rows, plural, one {# row} other {# rows}} whose key {column} holds a hard space, an invisible mark or a split accent, or ends in ".0". This run reads such keys as plain text, so it would add those rows again.',
    pt: 'A tabela tem {rows, plural, one {# linha} other {# linhas}} cuja chave {column} contém espaço especial, marca invisível ou acento solto, ou termina em ".0". Esta execução lê essas chaves como texto simples, e por isso acrescentaria essas linhas de novo.',
  },
  'pipeline.untidy-keys-hint': {
    en: 'Run all the files once with mode: overwrite, or give {option_asWritten} to keep the keys as they are.',
    pt: 'Execute todos os arquivos uma vez no modo overwrite, ou informe {option_asWritten} para manter as chaves como estão.',
  },
  'pipeline.other-scale': {
    en: 'In {label}, a cell of {column} that shows 15% is read as 15, and release 0.1.0 stored such cells in this table as 0.15.',
    pt: 'Em {label}, uma célula de {column} que mostra 15% é lida como 15, e a versão 0.1.0 gravou essas células nesta tabela como 0,15.',
  },
  'pipeline.other-scale-hint': {
    en: 'Run all the files into a new table, or give {option_asWritten} to go on with 0.15. If this run brings every row of a merge again, or the table already has 15, give {option_force} once.',
    pt: 'Carregue todos os arquivos em uma tabela nova, ou informe {option_asWritten} para continuar com 0,15. Se esta execução traz de novo todas as linhas de um merge, ou se a tabela já tem 15, informe {option_force} uma vez.',
  },
  'pipeline.earlier-run': { en: 'an earlier run', pt: 'uma execução anterior' },
  'pipeline.copy': {
    en: 'it has the same content as {other}, whose rows count once. To count them again, give {option_sameName} add in a run with no new file, and a name that is not that of a copy',
    pt: 'tem o mesmo conteúdo de {other}, cujas linhas contam uma vez só. Para contá-las de novo, informe {option_sameName} add em uma execução sem arquivo novo, e use um nome que não seja de cópia',
  },
  'pipeline.one-answer': {
    en: '{option_sameName} add keeps the earlier rows, and {option_sameName} replace takes them out, for each of {files}. If these need different answers, take some out of the source for one run: their rows stay.',
    pt: '{option_sameName} add mantém as linhas anteriores, e {option_sameName} replace as retira, para cada um de {files}. Se eles pedem respostas diferentes, tire alguns da fonte por uma execução: as linhas deles ficam.',
  },
  'pipeline.renamed': {
    en: '{file} has the content of a file that was appended under another name, so it takes over those rows and adds none',
    pt: '{file} tem o conteúdo de um arquivo já acrescentado com outro nome, e por isso assume aquelas linhas sem somar novas',
  },
  'pipeline.took-place': {
    en: '{file} took the place of {rows, plural, one {# row} other {# rows}} {isOwn, select, true {of its earlier version} other {of a file that was appended under another name}}',
    pt: '{file} substituiu {rows, plural, one {# linha} other {# linhas}} {isOwn, select, true {da sua versão anterior} other {de um arquivo acrescentado com outro nome}}',
  },
  'pipeline.swapped': {
    en: '{file} has changed, and what it had is now in {other}. It could be a correction or new data.',
    pt: '{file} mudou, e o que ele tinha está agora em {other}. Pode ser uma correção ou dados novos.',
  },
  'pipeline.add-or-swap': {
    en: 'If the files swapped names, give {option_sameName} replace: the rows of {other} stay, and {file} takes the place of the {rows, plural, one {# row} other {# rows}} that no file has now. If it is new data, give {option_sameName} add.',
    pt: 'Se os arquivos trocaram de nome, informe {option_sameName} replace: as linhas de {other} ficam, e {file} substitui {rows, plural, one {# linha que já não está} other {as # linhas que já não estão}} em nenhum arquivo. Se são dados novos, informe {option_sameName} add.',
  },
  'pipeline.add-or-drop-copy': {
    en: 'If it is new data, give {option_sameName} add. If it corrects what is in {other}, take {other} out of the source.',
    pt: 'Se são dados novos, informe {option_sameName} add. Se ele corrige o que está em {other}, tire {other} da fonte.',
  },
  'pipeline.like-other': {
    en: '{file} has changed, and is more like another file that was appended than like the one that it would replace.',
    pt: '{file} mudou, e se parece mais com outro arquivo já acrescentado do que com aquele que substituiria.',
  },
  'pipeline.like-other-hint': {
    en: 'If it corrects that other file, give it a name that was never used. If it corrects its own rows, give {option_sameName} replace, in a run with no copy of them and no other new or changed file. If it is new data, give {option_sameName} add.',
    pt: 'Se ele corrige esse outro arquivo, dê-lhe um nome ainda não usado. Se corrige as próprias linhas, informe {option_sameName} replace, em uma execução sem cópia delas e sem outro arquivo novo ou alterado. Se são dados novos, informe {option_sameName} add.',
  },
  'pipeline.other-stamp': {
    en: '{file} has the name of a file that was appended under another stamp or in another format.',
    pt: '{file} tem o nome de um arquivo que já foi acrescentado com outra data ou em outro formato.',
  },
  'pipeline.two-stamps': {
    en: '{file} comes with a file of the same name and a later stamp, which could be a correction or new data.',
    pt: '{file} vem junto com um arquivo de mesmo nome e data mais recente, que pode ser uma correção ou dados novos.',
  },
  'pipeline.two-stamps-hint': {
    en: 'Give {option_sameName} add to append both, or {option_sameName} replace to append only the later.',
    pt: 'Informe {option_sameName} add para acrescentar os dois, ou {option_sameName} replace para acrescentar só o mais recente.',
  },
  'pipeline.revises-earlier': {
    en: '{file} has the records of a file that was appended and is now gone, many with other values. It could be a correction or new data.',
    pt: '{file} tem os registros de um arquivo que já foi acrescentado e não está mais na origem, muitos com outros valores. Pode ser uma correção ou dados novos.',
  },
  'pipeline.revises-part': {
    en: '{file} has some of the records of a file that was appended and is now gone, many with other values. It cannot replace only those.',
    pt: '{file} tem parte dos registros de um arquivo que já foi acrescentado e não está mais na origem, muitos com outros valores. Não é possível substituir só esses registros.',
  },
  'pipeline.revises-part-hint': {
    en: 'To update them, use mode: merge with a key. To keep both versions, give {option_sameName} add.',
    pt: 'Para atualizá-los, use mode: merge com uma chave (key). Para manter as duas versões, informe {option_sameName} add.',
  },
  'pipeline.other-columns': {
    en: 'The source has none of the columns that {dir} has, so the earlier rows stay.',
    pt: 'A fonte não tem nenhuma das colunas de {dir}, por isso as linhas anteriores foram mantidas.',
  },
  'pipeline.few-rows': {
    en: 'The source has {rows, number} of the {held, number} rows that the Delta table has, so the earlier rows stay.',
    pt: 'A fonte tem {rows, plural, one {# linha} other {# linhas}} e a tabela Delta tem {held, number}, por isso as linhas anteriores foram mantidas.',
  },
  'pipeline.force-overwrite': {
    en: 'If it is a failed download, get it again. If it is right, run it again with {option_force}.',
    pt: 'Se o download falhou, baixe de novo. Se a fonte está certa, rode outra vez com {option_force}.',
  },
  'pipeline.would-stop': {
    en: 'That is what a run with {option_force} would do. Without it, the run would stop:',
    pt: 'Isso é o que uma execução com {option_force} faria. Sem essa opção, ela pararia:',
  },
  'pipeline.namesake': {
    en: 'The Delta table {dir} was filled by a pipeline file that is also named {name}, but was in another folder or on another machine. So {path} counts as another source.',
    pt: 'A tabela Delta {dir} foi preenchida por um arquivo de pipeline que também se chama {name}, mas estava em outra pasta ou em outra máquina. Por isso {path} conta como outra fonte.',
  },
  'pipeline.own-table': {
    en: 'Give this pipeline a table of its own in its delta_writer. If the file or its source has moved, or it is to take the table over, put adopt: true there for one run.',
    pt: 'Dê a este pipeline uma tabela só dele no delta_writer. Se o arquivo ou a fonte mudou de lugar, ou se ele deve assumir a tabela, ponha adopt: true ali por uma execução.',
  },
  'pipeline.appended-meanwhile': {
    en: 'Another run appended the same file to {dir} meanwhile.',
    pt: 'Enquanto isso, outra execução acrescentou o mesmo arquivo a {dir}.',
  },
  'pipeline.rejected-missing': {
    en: 'rejected rows count as missing, so some of those removed may be among them',
    pt: 'as linhas rejeitadas contam como ausentes, então algumas das removidas podem estar entre elas',
  },
  'yaml.no-file': { en: 'There is no file at {file}.', pt: 'O arquivo {file} não existe.' },
  'yaml.too-large': { en: 'the file has more than 16 MB', pt: 'o arquivo tem mais de 16 MB' },
  'yaml.is-it-data': { en: 'Is it the data?', pt: 'Não seria o arquivo de dados?' },
  'yaml.syntax': {
    en: '{code, select, MULTIPLE_DOCS {a second document starts here} other {{words}}}',
    pt: '{code, select, MULTIPLE_DOCS {um segundo documento começa aqui} TAB_AS_INDENT {há uma tabulação no recuo} DUPLICATE_KEY {esta chave está repetida} BAD_DQ_ESCAPE {há uma barra invertida inválida entre aspas duplas} BAD_INDENT {o recuo está errado, ou falta fechar um colchete ou uma chave} MISSING_CHAR {falta um sinal, como aspas, vírgula, hífen ou dois-pontos} BLOCK_AS_IMPLICIT_KEY {há um sinal de dois-pontos a mais, ou o recuo está errado} MULTILINE_IMPLICIT_KEY {uma chave ocupa mais de uma linha} BAD_SCALAR_START {um valor sem aspas não pode começar com este caractere} UNEXPECTED_TOKEN {este trecho não era esperado aqui} other {o YAML é inválido: {words}}}',
  },
  'yaml.syntax-hint': {
    en: "{code, select, TAB_AS_INDENT {Indent with spaces.} DUPLICATE_KEY {Keep one of the two.} BAD_DQ_ESCAPE {Put text that holds a backslash in 'single quotes'.} MULTIPLE_DOCS {Keep one pipeline in each file.} other {Put text that holds {inside} or starts with * & % @ in 'single quotes', and check the indentation.}}",
    pt: "{code, select, TAB_AS_INDENT {Faça o recuo com espaços.} DUPLICATE_KEY {Deixe só uma das duas.} BAD_DQ_ESCAPE {Ponha entre 'aspas simples' o texto que tiver barra invertida.} MULTIPLE_DOCS {Deixe um pipeline em cada arquivo.} other {Ponha entre 'aspas simples' o texto que tiver {inside} ou começar com * & % @, e confira o recuo.}}",
  },
  'yaml.alias': { en: 'in YAML, * starts an alias', pt: 'em YAML, * inicia um alias' },
  'yaml.many-aliases': { en: 'its aliases expand to too much data', pt: 'os aliases se expandem em dados demais' },
  'yaml.fewer-aliases': { en: 'Use fewer aliases.', pt: 'Use menos aliases.' },
})
