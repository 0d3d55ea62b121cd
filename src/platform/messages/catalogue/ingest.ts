import { entries } from '../entry.js'

export const ingest = entries({
  'infer.named-as-code': { en: 'its name says that it holds codes', pt: 'o nome indica que são códigos' },
  'infer.named-as-known-code': {
    en: 'its name says that it holds codes ({code})',
    pt: 'o nome indica que são códigos ({code})',
  },
  'infer.municipality-codes': { en: 'it holds IBGE municipality codes', pt: 'contém códigos de município do IBGE' },
  'infer.check-digits': {
    en: 'its values are {kind, select, CPF {CPFs} CNPJ {CNPJs} other {IBGE municipality codes}}, by their check digits',
    pt: 'pelos dígitos verificadores, são {kind, select, CPF {CPFs} CNPJ {CNPJs} other {códigos de município do IBGE}}',
  },
  'infer.ambiguous-date': {
    en: '"{value}" could have the day or the month first, and no value shows which: it was read with the {taken, select, mdy {month} other {day}} first. {option_dateOrder} {other} changes that',
    pt: '"{value}" pode começar pelo dia ou pelo mês, e nenhum valor tira a dúvida: foi lido com o {taken, select, mdy {mês} other {dia}} primeiro. Para inverter, use {option_dateOrder} {other}',
  },
  'infer.ambiguous-number': {
    en: '"{value}" could have a fraction or a group of thousands, and no value shows which: it was read as {read}. {option_decimalMark} "{other}" changes that',
    pt: '"{value}" pode ter casas decimais ou separador de milhar, e nenhum valor tira a dúvida: foi lido como {read}. Para ler do outro jeito, use {option_decimalMark} "{other}"',
  },
  'infer.leading-zero': {
    en: '"{example}" would lose its start as a number',
    pt: 'como número, "{example}" perderia o início',
  },
  'infer.mixed-units': {
    en: 'mostly numbers, but it mixes the units {units}',
    pt: 'na maioria, números, mas mistura as unidades {units}',
  },
  'infer.without-unit': { en: '{reason}, without the {unit}', pt: '{reason}, sem o {unit}' },
  'infer.too-many-digits': {
    en: 'its numbers have more than {digits} digits',
    pt: 'os números têm mais de {digits} dígitos',
  },
  'infer.amounts': { en: 'amounts, kept exact', pt: 'valores monetários, guardados com exatidão' },
  'infer.integers': { en: 'whole numbers', pt: 'números inteiros' },
  'infer.fractions': { en: 'numbers with fractions', pt: 'números com casas decimais' },
  'infer.long-fractions': {
    en: 'numbers with more digits than a DOUBLE keeps',
    pt: 'números com mais dígitos do que um DOUBLE guarda',
  },
  'infer.exponents': { en: 'numbers, some with an exponent', pt: 'números, alguns com expoente' },
  'infer.declared-text': {
    en: 'the file declares these digits as text',
    pt: 'o arquivo declara esses dígitos como texto',
  },
  'infer.long-integers': { en: 'its digits are too many for an integer', pt: 'são dígitos demais para um inteiro' },
  'infer.zoned-timestamps': {
    en: 'timestamps with a zone, stored in UTC',
    pt: 'datas e horas com fuso, guardadas em UTC',
  },
  'infer.declared': { en: 'the file declares it', pt: 'declarado pelo arquivo' },
  'infer.no-values': { en: 'it has no values', pt: 'não tem valores' },
  'infer.booleans': { en: 'yes and no', pt: 'sim e não' },
  'infer.dates': {
    en: '{hasTime, select, true {timestamps} other {dates}}{format, select, none {} other { as {format}}}',
    pt: '{hasTime, select, true {datas e horas} other {datas}}{format, select, none {} other { no formato {format}}}',
  },
  'infer.mostly': {
    en: 'mostly {kind, select, dates {dates} other {numbers}}, but "{example}" is not written as they are',
    pt: 'na maioria, {kind, select, dates {datas} other {números}}, mas "{example}" está escrito de outra forma',
  },
  'infer.text': { en: 'text', pt: 'texto' },
  'ingest.short-years': {
    en: 'its years have two digits, and those up to 69 were read as 20xx: {year} is 20{year}',
    pt: 'os anos têm dois dígitos, e os que vão até 69 foram lidos como 20xx: {year} virou 20{year}',
  },
  'ingest.swapped-dates': {
    en: 'no date cell has a day past 12, and every date in text has, so the spreadsheet may have swapped day and month in the cells. Check them against their source',
    pt: 'nenhuma célula de data tem dia acima de 12, e todas as datas em texto têm: a planilha pode ter trocado dia e mês nas células. Confira-as com a fonte',
  },
  'ingest.other-unit': {
    en: 'its numbers, such as "{example}", {found, select, none {have no unit} other {are in {found}}}, and the dataset\'s others {saved, select, none {have no unit} other {are in {saved}}}. All are stored as written, without the unit, so they may be on different scales',
    pt: 'os números, como "{example}", {found, select, none {não têm unidade} other {estão em {found}}}, e os demais do conjunto {saved, select, none {não têm unidade} other {estão em {saved}}}. Todos são guardados como foram escritos, sem a unidade, e podem estar em escalas diferentes',
  },
  'ingest.serial-date': {
    en: '"{value}" was read as a number, and may be a spreadsheet\'s date. If so, format the cells as dates and save again',
    pt: '"{value}" foi lido como número, mas pode ser uma data de planilha. Se for, formate as células como data e salve de novo',
  },
  'ingest.rounded-code': {
    en: '"{value}" is a code that a spreadsheet has rounded, so different codes now look alike. Its digits are not in this file: ingest the original, or the workbook',
    pt: '"{value}" é um código que uma planilha arredondou, e códigos diferentes ficaram iguais. Os dígitos não estão neste arquivo: importe o original, ou a própria planilha',
  },
  'ingest.leading-zeros': {
    en: '{count, number} of its values, such as "{example}", {count, plural, one {loses} other {lose}} a leading zero as {type}. Make it TEXT if they are codes',
    pt: '{count, plural, one {# valor, "{example}", perde} other {# valores, como "{example}", perdem}} o zero à esquerda no tipo {type}. Se forem códigos, use TEXT',
  },
  'ingest.missing-columns': {
    en: '{label} lacks the {count, plural, one {column} other {columns}} {columns}, so its rows have nulls there',
    pt: '{label} não tem {count, plural, one {a coluna {columns}, que fica nula} other {as colunas {columns}, que ficam nulas}} nas suas linhas',
  },
  'ingest.new-columns': {
    en: '{label} has the new {count, plural, one {column {columns}, which is} other {columns {columns}, which are}} added to the dataset',
    pt: '{label} traz {count, plural, one {a nova coluna {columns}, que foi acrescentada} other {as novas colunas {columns}, que foram acrescentadas}} ao conjunto',
  },
  'ingest.earlier-file': { en: 'an earlier {name}', pt: 'um {name} anterior' },
  'ingest.add-or-replace': {
    en: 'Give {option_sameName} add to keep both, or {option_sameName} replace to put it in the place of {earlier}.',
    pt: 'Use {option_sameName} add para ficar com os dois, ou {option_sameName} replace para pô-lo no lugar de {earlier}.',
  },
  'ingest.add-or-show': {
    en: 'Give {option_sameName} add to keep both. To correct one, first ingest its earlier version from this path.',
    pt: 'Use {option_sameName} add para ficar com os dois. Para corrigir um deles, importe antes a versão anterior a partir deste caminho.',
  },
  'ingest.options-unknown': {
    en: '{dataset} has no .ingest.json, and its files do not say what options they were read with. If they had any, such as a null token, run this again with them.',
    pt: '{dataset} não tem .ingest.json, e seus arquivos não dizem com que opções foram lidos. Se havia alguma, como um marcador de nulo, repita o comando com ela.',
  },
  'ingest.add-or-overwrite': {
    en: 'Give {option_sameName} add to keep both, or save it over the one that it corrects and ingest that alone.',
    pt: 'Use {option_sameName} add para ficar com os dois, ou salve-o por cima do arquivo que ele corrige e importe só esse.',
  },
  'ingest.repeated-rows': {
    en: '{file} and {other} have {isExact, select, true {} other {about }}{rows, plural, one {# row} other {# rows}} in common, which would count twice. {lacking}.',
    pt: '{file} e {other} têm {isExact, select, true {} other {cerca de }}{rows, plural, one {# linha} other {# linhas}} em comum, o que dobraria a contagem. {lacking}.',
  },
  'ingest.lacks-rows': {
    en: '{file} {rows, plural, =0 {{isExact, select, true {has} other {seems to have}} all the rows} one {lacks or changes # row} other {lacks or changes {isExact, select, true {} other {about }}{rows, number} rows}} of {other}',
    pt: '{file} {rows, plural, =0 {{isExact, select, true {tem} other {parece ter}} todas as linhas} one {omite ou altera # linha} other {omite ou altera {isExact, select, true {} other {cerca de }}{rows, number} linhas}} de {other}',
  },
  'ingest.revises': {
    en: '{file} is named like a version of {other}, and has its records with other values',
    pt: '{file} parece, pelo nome, uma versão de {other}, e traz os mesmos registros com outros valores',
  },
  'ingest.revised-rows': {
    en: '{lacking}. It could be a correction or new data.',
    pt: '{lacking}. Pode ser uma correção ou podem ser dados novos.',
  },
  'ingest.repeats-replace': {
    en: 'If it is a newer version, give {option_sameName} replace to put it in the place of {other}, and of any other file that it repeats.',
    pt: 'Se for uma versão mais nova, use {option_sameName} replace para pô-lo no lugar de {other} e de qualquer outro arquivo que ele repita.',
  },
  'ingest.repeats-leave-out': {
    en: 'If it is a newer version, leave {other} out{isHeld, select, true { and give {option_sameName} replace} other {}}.',
    pt: 'Se for uma versão mais nova, deixe {other} de fora{isHeld, select, true { e use {option_sameName} replace} other {}}.',
  },
  'ingest.repeats-period': {
    en: 'So it cannot replace that file. Leave the repeated rows out of one of them, or have a pipeline do so: with a "unique" rule in a dataset, or a merge in a Delta table.',
    pt: 'Por isso, não pode substituí-lo. Tire de um deles as linhas repetidas, ou deixe isso para um pipeline: com uma regra "unique" em um conjunto, ou com merge em uma tabela Delta.',
  },
  'ingest.replaced-repeat': {
    en: 'the {rows, plural, one {# row} other {# rows}} of {other} gave way: {lacking}',
    pt: '{rows, plural, one {saiu # linha} other {saíram # linhas}} de {other}: {lacking}',
  },
  'ingest.repeats-choose': {
    en: 'Name those that you want with {option_sheets} or {option_members}.',
    pt: 'Indique as tabelas que você quer com {option_sheets} ou {option_members}.',
  },
  'ingest.hidden-sheets': {
    en: '{file}: {count, plural, one {the hidden sheet {hidden} has} other {the hidden sheets {hidden} have}} the columns of {shown}, and would add rows that you may never have seen.',
    pt: '{file}: {count, plural, one {a aba oculta {hidden} tem} other {as abas ocultas {hidden} têm}} as colunas de {shown}, o que somaria linhas que você talvez nunca tenha visto.',
  },
  'ingest.hidden-sheets-hint': {
    en: 'Give {option_hiddenSheets} skip to leave hidden sheets out, or {option_hiddenSheets} read to add them.',
    pt: 'Use {option_hiddenSheets} skip para ignorar as abas ocultas, ou {option_hiddenSheets} read para incluí-las.',
  },
  'ingest.repeats-count': {
    en: 'If the rows of both count, as in a list for each month, give {option_sameName} add.',
    pt: 'Se as linhas dos dois contam, como em uma lista para cada mês, use {option_sameName} add.',
  },
  'ingest.same-name': {
    en: '{file} has the name of {earlierFiles}, which the dataset already has. It could be more data or a correction.',
    pt: '{file} tem o mesmo nome de {earlierFiles}, que o conjunto já contém. Podem ser dados novos ou uma correção.',
  },
  'infer.other-tables': {
    en: '{file} also holds other tables, which are not described: {members}. {option_sheets} or {option_members} picks one',
    pt: '{file} tem também outras tabelas, que não foram descritas: {members}. Escolha uma com {option_sheets} ou {option_members}',
  },
  'ingest.name-folder-files': {
    en: 'Name the files in it, as in {path}/*.csv',
    pt: 'Informe os arquivos da pasta, como em {path}/*.csv',
  },
  'ingest.not-a-file': { en: '{path} is not a file.', pt: '{path} não é um arquivo.' },
  'ingest.no-file': { en: 'There is no file at {path}.', pt: 'O arquivo {path} não existe.' },
  'ingest.bad-dataset-name': {
    en: "{name} is not a dataset's name.",
    pt: '{name} não é um nome de conjunto de dados.',
  },
  'ingest.bad-dataset-name-hint': {
    en: 'Give <source>/<dataset>, such as bronze/vendas.',
    pt: 'Informe <fonte>/<conjunto>, como bronze/vendas.',
  },
  'ingest.no-sources': { en: 'Name at least one file to ingest.', pt: 'Informe ao menos um arquivo para importar.' },
  'ingest.no-column-to-type': {
    en: '{dataset} {count, plural, one {has} other {have}} no column {column} to give a type.',
    pt: '{dataset} {count, plural, one {não tem} other {não têm}} a coluna {column}, à qual foi dado um tipo.',
  },
  'ingest.no-column-to-type-hint': { en: 'The columns are {columns}.', pt: 'As colunas são {columns}.' },
  'ingest.mixed-column': {
    en: 'the column {column} is TEXT: {reason}. To cast it and count the values that fail, give {column}=<type> in {option_types}',
    pt: 'a coluna {column} ficou como TEXT: {reason}. Para convertê-la e contar os valores que falharem, informe {column}=<tipo> em {option_types}',
  },
  'ingest.type-held': {
    en: 'The column {column} cannot become {wanted}: the rows of {file} hold it as {type}.',
    pt: 'A coluna {column} não pode virar {wanted}: as linhas de {file} a guardam como {type}.',
  },
  'ingest.type-held-hint': {
    en: "Ingest all the dataset's files in one run, or start it over with {option_replace}.",
    pt: 'Importe todos os arquivos do conjunto em uma só execução ou recomece-o com {option_replace}.',
  },
  'ingest.other-tables-replace': {
    en: 'these sheets or members take the place of those that were read before. To keep both, name them all in one run',
    pt: 'estas abas ou itens substituem os que foram lidos antes. Para ficar com todos, informe-os juntos em uma só execução',
  },
  'ingest.no-partition-column': {
    en: 'There is no column {column} to partition by.',
    pt: 'Não há uma coluna {column} pela qual particionar.',
  },
  'ingest.unfit-partition-type': {
    en: 'The column {column} is {type}, which cannot name folders.',
    pt: 'A coluna {column} é do tipo {type}, que não serve para dar nome a pastas.',
  },
  'ingest.unfit-partition-type-hint': {
    en: 'Choose a column with few distinct values: text, whole numbers, dates or yes and no.',
    pt: 'Escolha uma coluna com poucos valores distintos: texto, números inteiros, datas ou sim e não.',
  },
  'ingest.other-partitions': {
    en: '{dataset} is partitioned by {held}, not by {asked}.',
    pt: '{dataset} é particionado por {held}, mas esta execução o particiona por {asked}.',
  },
  'ingest.foreign-partitions': {
    en: '{dataset} is partitioned by {held}, and ingest did not make it.',
    pt: '{dataset} é particionado por {held} e não foi criado pelo ingest.',
  },
  'ingest.no-partitions': { en: 'nothing', pt: 'nenhuma coluna' },
  'ingest.other-dataset-or-replace': {
    en: 'Choose another dataset with {option_to}, or start this one over with {option_replace}.',
    pt: 'Escolha outro conjunto com {option_to} ou recomece este com {option_replace}.',
  },
  'ingest.unfit-partition-value': {
    en: "{label} has a value of {column} that cannot name a folder, as the dataset's earlier values could.",
    pt: '{label} tem um valor de {column} que, ao contrário dos anteriores do conjunto, não serve como nome de pasta.',
  },
  'ingest.unfit-partition-value-hint': {
    en: 'Ingest all its files again with {option_replace}, and {column} in {option_partitionBy}, which then partitions by a slug.',
    pt: 'Importe de novo todos os arquivos com {option_replace}, e {column} em {option_partitionBy}: as pastas passam a usar uma forma simplificada do valor.',
  },
  'ingest.last-row-unfit': {
    en: '{option_lastRow} applies to text, JSON and spreadsheets, and {label} is none of them.',
    pt: '{option_lastRow} vale para texto, JSON e planilhas, e {label} não é nada disso.',
  },
  'ingest.last-row-unfit-hint': {
    en: 'Ingest it whole, and leave rows out in a query.',
    pt: 'Importe-o inteiro e filtre as linhas em uma consulta.',
  },
  'ingest.settings-version': { en: 'its format_version is not {version}', pt: 'o format_version não é {version}' },
  'ingest.settings-unusable-hint': {
    en: 'Correct it, or start the dataset over with {option_replace}.',
    pt: 'Corrija-o ou recomece o conjunto com {option_replace}.',
  },
  'ingest.settings-unusable': { en: '{path} cannot be used: {cause}', pt: 'Não é possível usar {path}: {cause}' },
  'ingest.same-name-meanwhile': {
    en: 'Another run has meanwhile ingested a file of the same name as {path}.',
    pt: 'Nesse meio-tempo, outra execução importou um arquivo com o mesmo nome de {path}.',
  },
  'ingest.same-name-meanwhile-hint': { en: 'Run the command again.', pt: 'Rode o comando de novo.' },
  'diff.key-repeats': {
    en: 'The key repeats in the {side, select, before {earlier} other {later}} revision: {key}.',
    pt: 'A chave se repete na revisão {side, select, before {anterior} other {mais recente}}: {key}.',
  },
  'diff.key-repeats-hint': {
    en: 'Add the column that tells those rows apart, or compare without a key.',
    pt: 'Acrescente a coluna que distingue essas linhas ou compare sem chave.',
  },
  'diff.unknown-key': {
    en: 'The key {column} is not a column of both revisions.',
    pt: 'A chave {column} não é uma coluna das duas revisões.',
  },
  'diff.no-earlier-revision': {
    en: '{folder} has no revision before {file}.',
    pt: '{folder} não tem revisão anterior a {file}.',
  },
  'diff.no-earlier-revision-hint': {
    en: 'Name two files, or one of the raw archive: a view holds only the newest.',
    pt: 'Informe dois arquivos, ou um do acervo: uma seleção só tem a revisão mais recente.',
  },
  'diff.failed-values': {
    en: '{file}: values that do not fit their declared type were compared as null: {count, number}',
    pt: '{file}: {count, plural, one {# valor não cabe no tipo declarado e foi comparado como nulo} other {# valores não cabem no tipo declarado e foram comparados como nulos}}',
  },
  'diff.bad-limit': {
    en: '{option_limit} is a whole number from 0 up.',
    pt: '{option_limit} deve ser um número inteiro a partir de 0.',
  },
  'ingest.label-schema': { en: 'the schema', pt: 'esquema informado' },
  'ingest.label-convert': { en: 'the types to convert', pt: 'tipos a converter' },
  'ingest.label-types': { en: 'the types', pt: 'tipos informados' },
  'infer.numbering': {
    en: 'its points separate the parts of an item or a month, and mark no fraction',
    pt: 'os pontos separam um item ou um mês, e não casas decimais',
  },
  'infer.mixed-scales': {
    en: 'mostly numbers, but some are written with % and others as shares of 1',
    pt: 'quase tudo são números, mas alguns vêm com % e outros como fração de 1',
  },
  'infer.mixed-files': {
    en: 'it has numbers or dates in some files, and other values in others',
    pt: 'tem números ou datas em alguns arquivos, e outros valores nos demais',
  },
  'ingest.in-column': {
    en: '{label}, {count, plural, one {column} other {columns}} {column}: {problem}',
    pt: '{label}, {count, plural, one {coluna} other {colunas}} {column}: {problem}',
  },
  'ingest.retyped-column': {
    en: 'the column {column} was {was} and is now {type}, in its earlier rows too: {reason}',
    pt: 'a coluna {column} era {was} e passou a {type}, inclusive nas linhas anteriores: {reason}',
  },
  'ingest.remembered-options': {
    en: '{file} was read with options that were given for an earlier file: {shown}',
    pt: '{file} foi lido com opções informadas para um arquivo anterior: {shown}',
  },
  'ingest.same-content': {
    en: 'It has the same content as {other}, whose rows count once. To count them again, give {option_sameName} add.',
    pt: 'Tem o mesmo conteúdo de {other}, cujas linhas contam uma vez só. Para contá-las de novo, informe {option_sameName} add.',
  },
  'ingest.unnamed-files': {
    en: 'the dataset keeps the rows of {files}, which the source no longer names. {option_prune} removes them',
    pt: 'o conjunto de dados mantém as linhas de {files}, que a origem não inclui mais. Para removê-las, use {option_prune}',
  },
  'ingest.no-known-column': {
    en: "{label} has none of the dataset's columns. It has {found}, and the dataset has {known}.",
    pt: '{label} não tem nenhuma das colunas do conjunto de dados. O arquivo tem {found}, e o conjunto tem {known}.',
  },
  'ingest.no-known-column-hint': {
    en: 'If its header was misread, give {option_headerRow}. If it is another table, choose another dataset with {option_to}. {option_force} adds it as it is.',
    pt: 'Se o cabeçalho foi mal lido, informe {option_headerRow}. Se for outra tabela, escolha outro conjunto de dados com {option_to}. Para incluí-lo assim mesmo, use {option_force}.',
  },
  'ingest.table-gone': {
    en: '{file} no longer has the table that went to {dataset}, which would go on showing its old rows.',
    pt: '{file} não tem mais a tabela que ia para {dataset}, que continuaria mostrando as linhas antigas.',
  },
  'ingest.table-gone-hint': {
    en: 'Give {option_force} to take those rows out. To keep them, name what to read with {option_sheets} or {option_members}.',
    pt: 'Informe {option_force} para retirar essas linhas. Para mantê-las, diga o que ler com {option_sheets} ou {option_members}.',
  },
  'ingest.documents-left-out': {
    en: '{file}: {count, plural, one {a document was} other {# documents were}} not read as data: {members}',
    pt: '{file}: {count, plural, one {um documento não foi lido} other {# documentos não foram lidos}} como dados: {members}',
  },
  'ingest.mixed-cells': {
    en: '{label}, column {column}: {cells}, and would be added up as if they were alike.',
    pt: '{label}, coluna {column}: {cells}, e seriam somadas como se fossem iguais.',
  },
  'ingest.mixed-cells-hint': {
    en: 'Give the cells one format in the spreadsheet. To store them {stored}, declare the type: {option_types} {column}=DOUBLE.',
    pt: 'Dê às células um só formato na planilha. Para gravá-las {stored}, declare o tipo: {option_types} {column}=DOUBLE.',
  },
  'ingest.mixed-cells-stored': { en: '{cells}, and are stored {stored}', pt: '{cells}, e foram gravadas {stored}' },
  'ingest.earlier-nines': {
    en: 'In {label}, {column} has {value}, which is now read as a number. Release 0.1.0 took it for no value, and left nulls in this column.',
    pt: 'Em {label}, {column} tem {value}, que agora é lido como número. A versão 0.1.0 o tratava como ausência de valor e deixou nulos nesta coluna.',
  },
  'ingest.earlier-nines-hint': {
    en: 'Give that value to {option_nullTokens} if it means no value, or use {option_force} if it is a number.',
    pt: 'Informe esse valor em {option_nullTokens} se ele indica ausência, ou use {option_force} se for mesmo um número.',
  },
  'ingest.other-scale': {
    en: 'In {label}, a cell of {column} that shows 15% is read as 15, and release 0.1.0 stored those of {file} as 0.15.',
    pt: 'Em {label}, uma célula de {column} que mostra 15% é lida como 15, e a versão 0.1.0 gravou as de {file} como 0,15.',
  },
  'ingest.other-scale-hint': {
    en: 'Ingest both in one run, or give {option_asWritten} to go on with 0.15.',
    pt: 'Importe os dois na mesma execução, ou informe {option_asWritten} para continuar com 0,15.',
  },
  'ingest.unlike-others': {
    en: '{label}, column {column}: "{value}" can be read in two ways, and {other} {isDate, select, true {has the month first} other {has "{proved}" as its decimal mark}}, which is not the usual way.',
    pt: '{label}, coluna {column}: "{value}" pode ser lido de duas formas, e {other} {isDate, select, true {traz o mês primeiro} other {usa "{proved}" como separador decimal}}, o que não é o usual.',
  },
  'ingest.unlike-others-hint': {
    en: 'Say which with {isDate, select, true {{option_dateOrder}} other {{option_decimalMark}}}: {proved} or {guessed}.',
    pt: 'Informe qual vale com {isDate, select, true {{option_dateOrder}} other {{option_decimalMark}}}: {proved} ou {guessed}.',
  },
  'ingest.belied-guess': {
    en: '{other} {isDate, select, true {has the month first} other {has "{proved}" as its decimal mark}} in {column}, and {label} could not tell and was read the other way. If both are alike, ingest {label} again with {isDate, select, true {{option_dateOrder}} other {{option_decimalMark}}} {proved}',
    pt: '{other} {isDate, select, true {traz o mês primeiro} other {usa "{proved}" como separador decimal}} em {column}, e {label}, que deixava dúvida, foi lido da outra forma. Se os dois são iguais nisso, importe {label} de novo com {isDate, select, true {{option_dateOrder}} other {{option_decimalMark}}} {proved}',
  },
  'ingest.partition-retyped': {
    en: 'The dataset is partitioned by {column} as {type}, which the new values do not fit: {reason}.',
    pt: 'O conjunto de dados é particionado por {column} como {type}, e os novos valores não cabem nesse tipo: {reason}.',
  },
  'ingest.partition-retyped-hint': {
    en: 'Correct the file, or ingest all the files again with {option_replace}.',
    pt: 'Corrija o arquivo, ou importe todos os arquivos de novo com {option_replace}.',
  },
  'ingest.idle-option': {
    en: '{idle}, and no file of this run is one.',
    pt: '{idle}, e nenhum arquivo desta execução é desse tipo.',
  },
  'ingest.idle-option-hint': {
    en: 'Leave the option out.',
    pt: 'Retire a opção.',
  },
  'ingest.idle-sheets': {
    en: '{option_sheets} applies to workbooks',
    pt: '{option_sheets} vale para planilhas',
  },
  'ingest.idle-members': {
    en: '{option_members} applies to archives',
    pt: '{option_members} vale para arquivos compactados',
  },
  'ingest.idle-json-path': {
    en: '{option_jsonPath} applies to JSON files',
    pt: '{option_jsonPath} vale para arquivos JSON',
  },
  'ingest.idle-crs': {
    en: '{option_crs} applies to vector files',
    pt: '{option_crs} vale para arquivos vetoriais',
  },
  'ingest.long-unfit': {
    en: '{option_long} applies to delimited text, JSON and spreadsheets, and {label} is none of them.',
    pt: '{option_long} vale para texto delimitado, JSON e planilhas, e {label} não é nenhum deles.',
  },
  'ingest.long-unfit-hint': {
    en: 'Ingest it as it is, and use UNPIVOT in a query.',
    pt: 'Importe-o como está e use UNPIVOT em uma consulta.',
  },
  'layout.no-periods': {
    en: '{label} has no column that is named after a year or a month.',
    pt: '{label} não tem nenhuma coluna com nome de ano ou de mês.',
  },
  'layout.no-periods-hint': {
    en: 'Leave {option_long} out. If the header was misread, give {option_headerRow}.',
    pt: 'Retire {option_long}. Se o cabeçalho foi mal lido, informe {option_headerRow}.',
  },
  'layout.other-table': {
    en: '{label} has a second table, with other columns, from line {line}.',
    pt: '{label} tem uma segunda tabela, com outras colunas, a partir da linha {line}.',
  },
  'layout.other-title': {
    en: '{label} has a second table, with the same columns and another title, from line {line}.',
    pt: '{label} tem uma segunda tabela, com as mesmas colunas e outro título, a partir da linha {line}.',
  },
  'layout.other-title-hint': {
    en: 'Ingest each into its own dataset, between {option_headerRow} and {option_lastRow}.',
    pt: 'Importe cada uma para um conjunto de dados, delimitando-a com {option_headerRow} e {option_lastRow}.',
  },
  'layout.other-units': {
    en: '{label} gives "{other}" in {otherUnit} and "{header}" in {unit}. In one column, they would be added up as if they were alike.',
    pt: '{label} informa "{other}" em {otherUnit} e "{header}" em {unit}. Em uma só coluna, os valores seriam somados como se fossem iguais.',
  },
  'layout.other-units-hint': {
    en: 'Ingest it without {option_long}, and convert the units in a query.',
    pt: 'Importe-o sem {option_long} e converta as unidades em uma consulta.',
  },
  'layout.other-table-hint': {
    en: 'Ingest each into its own dataset, between {option_headerRow} and {option_lastRow}. If it has only one, give the bounds of that one.',
    pt: 'Importe cada uma para um conjunto de dados, delimitando-a com {option_headerRow} e {option_lastRow}. Se houver só uma tabela, informe os limites dela.',
  },
  'layout.false-summary': {
    en: '{label} is named as a summary, but the other tables do not add up to it, so its rows are kept. To leave it out, name the others with {option_sheets} or {option_members}',
    pt: '{label} tem nome de resumo, mas a soma das outras tabelas não bate com ela, e por isso suas linhas foram mantidas. Para deixá-la de fora, indique as outras com {option_sheets} ou {option_members}',
  },
  'layout.total-columns': {
    en: '{label}: {columns} would be counted again in the row of each period, so it was left out',
    pt: '{label}: {columns} ficou de fora, pois seria contado de novo na linha de cada período',
  },
  'reject.dropped': {
    en: '{rule, select, total_row {a total of other rows} note {a note} other {its table repeats others of the file}}',
    pt: '{rule, select, total_row {total de outras linhas} note {nota} other {sua tabela repete outras do arquivo}}',
  },
  'convert.misfit': {
    en: '{label}: {values} in {columns} does not fit the type that was inferred.',
    pt: '{label}: {values}, em {columns}, não cabe no tipo inferido.',
  },
  'write.not-recast': {
    en: '{path} has a value of {columns} that does not fit its new type.',
    pt: '{path} tem um valor de {columns} que não cabe no novo tipo.',
  },
  'write.not-recast-hint': {
    en: 'Ingest its file again.',
    pt: 'Importe de novo o arquivo de origem.',
  },
  'ingest.nines': {
    en: '{value} comes again and again, and was read as a number. If it stands for no value, give {option_nullTokens}={value}',
    pt: '{value} aparece várias vezes e foi lido como número. Se indica ausência de valor, informe {option_nullTokens}={value}',
  },
  'pipeline.changed-file': {
    en: '{file} has changed since {isCounted, select, true {its {rows, plural, one {# row was} other {# rows were}}} other {it was}} appended. It could be a correction or new data.',
    pt: '{file} mudou desde que {isCounted, select, true {{rows, plural, one {sua # linha foi acrescentada} other {suas # linhas foram acrescentadas}}} other {foi acrescentado}}. Pode ser uma correção ou dados novos.',
  },
  'pipeline.add-or-correct': {
    en: 'Give {option_sameName} add to keep the earlier rows too, or {option_sameName} replace to put it in their place.',
    pt: 'Informe {option_sameName} add para manter também as linhas anteriores, ou {option_sameName} replace para substituí-las.',
  },
  'pipeline.add-or-rebuild': {
    en: 'Give {option_sameName} add to keep the earlier rows too. They share data files with others, so a correction needs a run of all the files with the mode overwrite.',
    pt: 'Informe {option_sameName} add para manter também as linhas anteriores. Como elas dividem arquivos de dados com outras, uma correção exige executar todos os arquivos no modo overwrite.',
  },
  'parquet.unsupported-hint': {
    en: 'The file is sound, but Lagoa does not read that compression or encoding. Write it again with zstd or snappy, and the default encodings.',
    pt: 'O arquivo está íntegro, mas o Lagoa não lê essa compressão ou codificação. Grave-o de novo com zstd ou snappy e as codificações padrão.',
  },
  'pipeline.like-earlier': {
    en: '{file} has most of the rows of a file that was appended under another name. It could be a correction or new data.',
    pt: '{file} tem a maioria das linhas de um arquivo já acrescentado com outro nome. Pode ser uma correção ou dados novos.',
  },
  'ingest.other-stated-unit': {
    en: '{label} gives {column} in {unit}, and {other} gives it in {otherUnit}. In one column, they would be added up as if they were alike.',
    pt: '{label} informa {column} em {unit}, e {other} informa em {otherUnit}. Em uma só coluna, os valores seriam somados como se fossem iguais.',
  },
  'ingest.other-stated-unit-hint': {
    en: 'Send it to another dataset with {option_to}, and with {option_sheets} if it is one sheet of several. Or give {option_force} if both mean the same.',
    pt: 'Envie-o para outro conjunto com {option_to}, e com {option_sheets} se for uma entre várias abas. Ou informe {option_force} se as duas unidades forem a mesma.',
  },
  'ingest.percent-and-shares': {
    en: '{label} gives {column} in %, and {other} gives it in numbers that may be fractions of 1. In one column, 15% would be 15, and 0.15 would stay 0.15.',
    pt: '{label} informa {column} em %, e {other} informa em números que podem ser frações de 1. Em uma só coluna, 15% viraria 15, e 0,15 continuaria 0,15.',
  },
  'ingest.percent-and-shares-hint': {
    en: 'If 0.15 means 15% in {other}, format that column as a percentage in a spreadsheet and run again with that file, or keep the files in separate datasets. If it means 0.15%, give {option_force}.',
    pt: 'Se em {other} 0,15 quer dizer 15%, formate a coluna como porcentagem em uma planilha e execute de novo com esse arquivo, ou mantenha os arquivos em conjuntos separados. Se quer dizer 0,15%, informe {option_force}.',
  },
  'ingest.later-in-run': {
    en: '{later} is a later version of it, and is the one that counts. To count both, give {option_sameName} add',
    pt: '{later} é uma versão mais recente dele, e é a que vale. Para contar os dois, informe {option_sameName} add',
  },
  'ingest.renamed-held': {
    en: 'The column {held} is now to be called {column}, but the rows of {file}, which this run does not have, keep the old name.',
    pt: 'A coluna {held} passaria a se chamar {column}, mas as linhas de {file}, que não está nesta execução, ficam com o nome antigo.',
  },
  'ingest.renamed-held-hint': {
    en: 'Bring that file back, keep the name, or remove its rows with {option_prune}.',
    pt: 'Traga esse arquivo de volta, mantenha o nome ou remova as linhas dele com {option_prune}.',
  },
  'layout.unproved-total': {
    en: '{label}: line {line, number} ({shown}) looks like a total or a statistic of the other rows, but they do not add up to it. As a row, it could double or skew every figure.',
    pt: '{label}: a linha {line, number} ({shown}) parece um total ou uma estatística das outras, mas a soma delas não bate com ela. Se ficasse como dado, poderia dobrar ou distorcer os resultados.',
  },
  'layout.unproved-total-hint': {
    en: 'Check whether rows are missing. Then use {option_dropTotals} to leave such totals out, or {option_keepTotals} to keep every total as a row.',
    pt: 'Confira se faltam linhas. Depois, use {option_dropTotals} para deixar de fora esses totais ou {option_keepTotals} para manter todos como dados.',
  },
  'layout.nested-rows': {
    en: '{label}: line {line, number} ({shown}) adds up other rows, and the table seems to have subtotals that are not named as such. Added to their parts, they would double every sum.',
    pt: '{label}: a linha {line, number} ({shown}) soma outras linhas, e a tabela parece ter subtotais sem esse nome. Somados às suas partes, eles dobrariam as somas.',
  },
  'layout.nested-rows-hint': {
    en: 'Save the table without subtotals, or a pivot table in tabular form. Or use {option_keepTotals} to keep every row, and filter before you add up.',
    pt: 'Salve a tabela sem subtotais ou, se for uma tabela dinâmica, em formato de tabela. Ou use {option_keepTotals} para manter todas as linhas e filtre antes de somar.',
  },
  'layout.under-total': {
    en: '{label}: line {line, number} ({shown}) lies under the total, which does not count it. It may be a remark on the total, or a row that was added later.',
    pt: '{label}: a linha {line, number} ({shown}) fica abaixo do total, que não a inclui. Pode ser um comentário sobre o total ou um dado acrescentado depois.',
  },
  'layout.under-total-hint': {
    en: 'Use {option_dropTotals} to leave out the total and all under it. If such rows are data, delete the total from the file, or use {option_keepTotals} to keep every row.',
    pt: 'Use {option_dropTotals} para deixar de fora o total e tudo o que vem abaixo. Se essas linhas forem dados, apague o total do arquivo ou use {option_keepTotals} para manter todas as linhas.',
  },
  'layout.many-totals': {
    en: '{label}: line {line, number} ({shown}) and others like it, {count, number} in all, look like totals, and the table is too large to check each. As rows, they could double every sum.',
    pt: '{label}: a linha {line, number} ({shown}) e outras como ela, {count, number} ao todo, parecem totais, e a tabela é grande demais para conferir um a um. Se ficassem como dados, poderiam dobrar as somas.',
  },
  'layout.many-totals-hint': {
    en: 'Use {option_dropTotals} to leave them out, or {option_keepTotals} to keep every total as a row.',
    pt: 'Use {option_dropTotals} para deixá-los de fora ou {option_keepTotals} para manter todos os totais como dados.',
  },
  'layout.false-total': {
    en: '{label}: line {line, number} ({shown}) looks like a total, but the other rows do not add up to it, or it has text of its own, so it is kept as data. If it is a total, rows may be missing or counted twice',
    pt: '{label}: a linha {line, number} ({shown}) parece um total, mas a soma das outras não bate com ela, ou ela tem texto próprio, e por isso foi mantida como dado. Se for mesmo um total, pode haver linhas faltando ou contadas duas vezes',
  },
})
