import { entries } from '../entry.js'

export const formats = entries({
  'read.quote-separator': {
    en: 'Put it in double quotes; a tab is "\\t".',
    pt: 'Ponha-o entre aspas duplas; a tabulação é "\\t".',
  },
  'read.a-separator': {
    en: 'one ASCII character other than a quote',
    pt: 'um único caractere ASCII que não seja aspas',
  },
  'read.value-too-long': {
    en: '{label}, line {line}, has a value of more than {megabytes} MB',
    pt: '{label}, linha {line}: há um valor com mais de {megabytes} MB',
  },
  'read.too-many-columns': {
    en: '{label} has {count} columns, and the limit is {most}',
    pt: '{label} tem {count, number} colunas, e o limite é {most, number}',
  },
  'read.reordered-header': {
    en: '{label}: line {line} has the names of the header in another order, so the rows under it would go to the wrong columns',
    pt: '{label}: a linha {line} traz os nomes do cabeçalho em outra ordem, e as linhas abaixo dela iriam para as colunas erradas',
  },
  'read.reordered-header-hint': {
    en: 'If files were joined into this one, read them as they were. Otherwise read each part between {option_headerRow} and {option_lastRow}.',
    pt: 'Se este arquivo é a junção de outros, leia os originais. Se não, leia cada parte entre {option_headerRow} e {option_lastRow}.',
  },
  'read.mixed-encoding': {
    en: '{label} mixes UTF-8 with other bytes, which were read as {encoding}',
    pt: '{label} mistura UTF-8 com outros bytes, que foram lidos como {encoding}',
  },
  'read.not-utf8-after-all': {
    en: '{label} starts as UTF-8 but later is not, so all of it was read as {encoding}',
    pt: '{label} começa em UTF-8, mas depois deixa de ser; por isso foi todo lido como {encoding}',
  },
  'reject.wrong-width': {
    en: '{found, plural, one {# field} other {{found} fields}}, expected {expected}',
    pt: '{found, plural, one {# campo} other {# campos}} em vez de {expected}',
  },
  'reject.cut-field': {
    en: '{length} characters, and ends inside {name}',
    pt: '{length, plural, one {# caractere} other {# caracteres}} e termina no meio de {name}',
  },
  'reject.long-line': {
    en: '{length} characters, expected {longest}',
    pt: '{length} caracteres em vez de {longest}',
  },
  'read.other-format': {
    en: '{label} is not delimited text, DBF or DBC: it holds {format, select, markup {a web page or XML, perhaps an error page that was saved as data} office {a spreadsheet or a document} pdf {a PDF} parquet {a Parquet file} json {JSON} other {binary data}}',
    pt: '{label} não é texto delimitado, DBF nem DBC: contém {format, select, markup {uma página da web ou XML, talvez uma página de erro salva no lugar dos dados} office {uma planilha ou um documento} pdf {um PDF} parquet {um arquivo Parquet} json {JSON} other {dados binários}}',
  },
  'read.convert-first': {
    en: '{label} is {format, select, kml {a KML or KMZ map} geopackage {a GeoPackage} other {a SQLite database}}, a format that Lagoa does not read.',
    pt: '{label} é {format, select, kml {um mapa KML ou KMZ} geopackage {um GeoPackage} other {um banco SQLite}}, formato que o Lagoa não lê.',
  },
  'read.convert-first-hint': {
    en: '{format, select, sqlite {Export each table to CSV, with sqlite3 -header -csv for example} other {Convert each layer to GeoJSON or Shapefile, with QGIS or ogr2ogr for example}}, and use those files.',
    pt: '{format, select, sqlite {Exporte cada tabela para CSV, por exemplo com sqlite3 -header -csv} other {Converta cada camada para GeoJSON ou Shapefile, por exemplo com o QGIS ou o ogr2ogr}}, e use esses arquivos.',
  },
  'read.not-utf16': {
    en: '{label} is not valid UTF-16',
    pt: '{label} não é UTF-16 válido',
  },
  'read.not-utf8': {
    en: '{label} is not valid UTF-8',
    pt: '{label} não é UTF-8 válido',
  },
  'read.not-utf8-hint': {
    en: 'Leave the encoding undeclared, and it is detected.',
    pt: 'Não informe a codificação, e ela será detectada.',
  },
  'read.empty': {
    en: '{label} is empty',
    pt: '{label} está vazio',
  },
  'read.no-data': {
    en: '{name} holds no data',
    pt: '{name} não contém dados',
  },
  'read.no-such-member': {
    en: '{name} holds no member like {globs}',
    pt: '{name} não contém nenhum item como {globs}',
  },
  'delimited.surplus': {
    en: '{label}: line {line} has too many fields, and its separators could belong to {holders}',
    pt: '{label}: a linha {line} tem campos demais (colunas que poderiam conter os separadores a mais: {holders})',
  },
  'delimited.no-column': {
    en: 'no column',
    pt: 'nenhuma',
  },
  'delimited.surplus-hint': {
    en: 'Put that value in quotes, in a copy of the file with a later stamp, or exclude the file.',
    pt: 'Ponha esse valor entre aspas, em uma cópia do arquivo com carimbo de data mais recente, ou deixe o arquivo de fora.',
  },
  'delimited.cut-record': {
    en: '{label} ends in the middle of the record at line {line}',
    pt: '{label} termina no meio do registro da linha {line}',
  },
  'delimited.cut-record-hint': {
    en: 'If that line is only a footnote, delete it or end it with a line break; if it only leaves a quote open, read with {option_quoting} "line" or "none".',
    pt: 'Se essa linha for só uma nota de rodapé, apague-a ou termine-a com uma quebra de linha; se ela só deixa aspas abertas, leia com {option_quoting} "line" ou "none".',
  },
  'delimited.open-quote': {
    en: '{label}: a quote opens at line {line} and closes at line {last}, but those lines also read as separate rows',
    pt: '{label}: as aspas abrem na linha {line} e fecham na linha {last}, mas essas linhas também podem ser lidas como registros separados',
  },
  'delimited.open-quote-hint': {
    en: 'If they are separate rows, mend the quote or read with {option_quoting} "line", or "none" where all quotes are text. If they are one, read with {option_trustQuotes}.',
    pt: 'Se forem registros separados, corrija as aspas ou leia com {option_quoting} "line" (ou "none", se todas as aspas fizerem parte do texto). Se forem um registro só, leia com {option_trustQuotes}.',
  },
  'delimited.one-column-or-two': {
    en: '{label} may be one column of numbers such as 1,05, or two columns that a spreadsheet saved as one.',
    pt: '{label} pode ser uma coluna de números como 1,05, ou duas colunas que uma planilha salvou como uma só.',
  },
  'delimited.one-column-or-two-hint': {
    en: 'For one column, set {option_quoting} to "standard". For two, set {option_separator} to ",".',
    pt: 'Para uma coluna, informe "standard" em {option_quoting}. Para duas, informe "," em {option_separator}.',
  },
  'delimited.resaved': {
    en: '{label} was opened in a spreadsheet with the wrong separator and saved again. That cut a number at the "{separator}" in line {line}, and may have changed it: 1,05 becomes 1,5',
    pt: '{label} foi aberto em uma planilha com o separador errado e salvo de novo. Isso cortou um número no "{separator}" da linha {line} e pode tê-lo alterado: 1,05 vira 1,5',
  },
  'delimited.resaved-hint': {
    en: 'Use the original file. To read this one as it is, set {option_quoting} to "standard".',
    pt: 'Use o arquivo original. Para ler este como está, informe "standard" em {option_quoting}.',
  },
  'delimited.mixed-endings': {
    en: '{label} ends some lines with CR and others with LF',
    pt: '{label} termina algumas linhas com CR e outras com LF',
  },
  'delimited.mixed-endings-hint': {
    en: 'Save it again with one kind of line ending.',
    pt: 'Salve-o de novo com um só tipo de quebra de linha.',
  },
  'delimited.looks-like-data': {
    en: '{label}: line {line} looks like data ({text}), so it was kept as a row under the names column0, column1…{hasTitle, select, true {, and the lines above it were left out ({title})} other {}}. If there is a header, set {option_headerRow} to its line',
    pt: '{label}: a linha {line} parece conter dados ({text}); por isso foi mantida, e as colunas se chamam column0, column1…{hasTitle, select, true { As linhas acima dela ficaram de fora ({title}).} other {}} Se houver cabeçalho, informe a linha dele em {option_headerRow}',
  },
  'delimited.title-left-out': {
    en: '{label}: line {line} was taken for the header, and the lines above it were left out ({title}). Set {option_headerRow} to choose another',
    pt: '{label}: a linha {line} foi usada como cabeçalho, e as linhas acima dela ficaram de fora ({title}). Use {option_headerRow} para escolher outra',
  },
  'delimited.could-be-data': {
    en: '{label}: line {line} was taken for the header ({text}), though it could be data. If it is, set {option_headerRow} to 0',
    pt: '{label}: a linha {line} foi usada como cabeçalho ({text}), mas pode conter dados. Se for o caso, informe 0 em {option_headerRow}',
  },
  'delimited.second-header': {
    en: '{label}: its header has gaps that line {line} fills. If that is a second header, set {option_headerRows} to 2',
    pt: '{label}: o cabeçalho tem lacunas que a linha {line} preenche. Se ela também for cabeçalho, informe 2 em {option_headerRows}',
  },
  'delimited.one-column': {
    en: '{label}: it was read as one column, although every row holds {separator}',
    pt: '{label}: foi lido como uma coluna só, embora todas as linhas contenham {separator}',
  },
  'delimited.mended-rows': {
    en: '{label}: {count, plural, one {# row has} other {# rows have}} a separator outside quotes, which was kept as text: {places}',
    pt: '{label}: {count, plural, one {# linha tem} other {# linhas têm}} um separador fora de aspas, que foi mantido como texto: {places}',
  },
  'delimited.mended-place': {
    en: 'line {line} in {header}',
    pt: 'linha {line} em {header}',
  },
  'delimited.long-line': {
    en: '{label} has a line of more than {megabytes} MB',
    pt: '{label} tem uma linha com mais de {megabytes} MB',
  },
  'delimited.long-line-hint': {
    en: 'Check that it is a delimited text file.',
    pt: 'Confira se é mesmo um arquivo de texto delimitado.',
  },
  'delimited.no-header-there': {
    en: '{label} has no header at line {line}, which is blank or past its end',
    pt: '{label} não tem cabeçalho na linha {line}, que está em branco ou fica depois do fim do arquivo',
  },
  'delimited.no-header-there-hint': {
    en: '{option_headerRow} counts lines from 1, blank ones too.',
    pt: '{option_headerRow} conta as linhas a partir de 1, inclusive as que estão em branco.',
  },
  'delimited.no-header': {
    en: '{label} has no header',
    pt: '{label} não tem cabeçalho',
  },
  'delimited.no-header-hint': {
    en: 'Check that the file is complete.',
    pt: 'Confira se o arquivo está completo.',
  },
  'dbf.no-header': {
    en: '{label} does not start with a DBF header',
    pt: '{label} não começa com um cabeçalho de DBF',
  },
  'dbf.other-format': {
    en: '{path} is not a DBF or DBC file',
    pt: '{path} não é um arquivo DBF nem DBC',
  },
  'dbf.cut-header': {
    en: '{label} ends inside its header',
    pt: '{label} termina no meio do cabeçalho',
  },
  'dbf.wrong-widths': {
    en: '{label}: its fields add up to {declared} bytes, but its records have {recordLength}',
    pt: '{label}: os campos somam {declared, number} bytes, mas os registros têm {recordLength, number}',
  },
  'dbf.binary-field': {
    en: '{label}: the field {name} has the DBF type {type}',
    pt: '{label}: o campo {name} é do tipo {type} do DBF',
  },
  'dbf.binary-field-hint': {
    en: 'Only the types C, N, F, D and L are read. Save the table as dBASE III without memo fields, or as CSV.',
    pt: 'Só os tipos C, N, F, D e L são lidos. Salve a tabela como dBASE III sem campos memo, ou como CSV.',
  },
  'dbf.few-records': {
    en: '{label}: expected {records} records, found {found}',
    pt: '{label}: deveria ter {records, plural, one {# registro} other {# registros}}, mas tem {found, number}',
  },
  'dbf.more-records': {
    en: '{label}: its header declares {records} records, but it holds {found}',
    pt: '{label}: o cabeçalho declara {records, plural, one {# registro} other {# registros}}, mas o arquivo tem {found, number}',
  },
  'dbf.zeroed': {
    en: '{label}: record {record} has only zero bytes, as in a copy that did not finish',
    pt: '{label}: o registro {record} só tem bytes zero, como numa cópia que não terminou',
  },
  'dbf.misaligned': {
    en: '{label}: record {record} does not start where its header says',
    pt: '{label}: o registro {record} não começa onde o cabeçalho indica',
  },
  'dbf.bad-data': {
    en: '{label}: its compressed data is damaged',
    pt: '{label}: os dados compactados estão danificados',
  },
  'dbf.cut-data': {
    en: '{label} ends before its compressed data does',
    pt: '{label} termina antes do fim dos dados compactados',
  },
  'dbf.wrong-crc': {
    en: '{label} fails its CRC-32 check',
    pt: '{label} não passa na verificação de CRC-32',
  },
  'fixed.no-line-breaks': {
    en: '{label} has no line breaks, yet is long enough for several records of {end} characters',
    pt: '{label} não tem quebras de linha, mas tem tamanho para vários registros de {end} caracteres',
  },
  'fixed.no-line-breaks-hint': {
    en: 'End each record with a line break.',
    pt: 'Termine cada registro com uma quebra de linha.',
  },
  'fixed.long-lines': {
    en: '{label}: its lines go on past position {end}, where the layout ends, and that text was not read',
    pt: '{label}: as linhas continuam depois da posição {end}, onde o layout termina, e esse trecho não foi lido',
  },
  'fixed.short-lines': {
    en: "{label}: lines shorter than the layout's {end} characters: {count}, from line {first}. The fields that they lack are null",
    pt: '{label}: {count, plural, one {# linha é mais curta} other {# linhas são mais curtas}} que os {end} caracteres do layout, a partir da linha {first}. Os campos que faltam ficaram nulos',
  },
  'fixed.field-rule': {
    en: 'a name, a start from 1, a width from 1 and, if any, decimals from 0 to {most}',
    pt: 'nome, início a partir de 1, tamanho a partir de 1 e, se houver, de 0 a {most} casas decimais',
  },
  'fixed.unreadable-layout': {
    en: 'The layout {path} cannot be read: {reason}',
    pt: 'Não foi possível ler o layout {path}: {reason}',
  },
  'fixed.invalid-layout': {
    en: 'The layout {path} is not valid: {reason}',
    pt: 'O layout {path} não é válido: {reason}',
  },
  'fixed.invalid-layout-hint': {
    en: 'Give a CSV with the header name,start,width,decimals, a JSON list with those keys, or a SAS script with an INPUT statement.',
    pt: 'Informe um CSV com o cabeçalho nome,inicio,tamanho,decimais, uma lista JSON com essas chaves ou um script SAS com uma instrução INPUT.',
  },
  'fixed.no-fields': {
    en: 'it has no fields',
    pt: 'não tem nenhum campo',
  },
  'fixed.bad-field': {
    en: 'field {number}, {entry}, must have {rule}',
    pt: 'o campo {number}, {entry}, deve ter {rule}',
  },
  'fixed.bad-sas-field': {
    en: '{text} is not a field such as @1 UF $2.',
    pt: '{text} não é um campo como @1 UF $2.',
  },
  'fixed.several-inputs': {
    en: 'it has several INPUT statements; keep the one for this file',
    pt: 'tem várias instruções INPUT; deixe só a que vale para este arquivo',
  },
  'parquet.cut': {
    en: '{label} is truncated: it lacks the footer that ends a Parquet file',
    pt: '{label} está truncado: falta o rodapé que encerra um arquivo Parquet',
  },
  'parquet.unreadable': {
    en: '{label} cannot be read as Parquet: {reason}',
    pt: 'Não foi possível ler {label} como Parquet: {reason}',
  },
  'parquet.inexact-hint': {
    en: 'Cast that column in a query, and write its result.',
    pt: 'Converta o tipo dessa coluna em uma consulta e grave o resultado.',
  },
  'parquet.wide-decimal': {
    en: '{label}: the column {column} is a decimal of more than {most} digits',
    pt: '{label}: a coluna {column} é um decimal com mais de {most} dígitos',
  },
  'parquet.wide-decimal-hint': {
    en: 'Save it as text or as a narrower decimal.',
    pt: 'Salve-a como texto ou como um decimal com menos dígitos.',
  },
  'parquet.nanoseconds': {
    en: '{label}: {columns} can hold nanoseconds, and only microseconds were read',
    pt: '{label}: pode haver nanossegundos em {columns}, e a leitura só vai até os microssegundos',
  },
  'parquet.plain-geometry': {
    en: '{label}: its geometry is not named {column}, so it was kept as plain WKB, without its coordinate system',
    pt: '{label}: a geometria não se chama {column}; por isso foi mantida como WKB simples, sem o sistema de coordenadas',
  },
  'parquet.no-magic': {
    en: 'it does not end in PAR1',
    pt: 'não termina em PAR1',
  },
  'parquet.long-footer': {
    en: 'its footer is longer than the file',
    pt: 'o rodapé é maior que o arquivo',
  },
  'parquet.incomplete-footer': {
    en: 'its footer is incomplete',
    pt: 'o rodapé está incompleto',
  },
  'parquet.damaged-metadata': {
    en: 'its metadata is damaged',
    pt: 'os metadados estão danificados',
  },
  'parquet.missing-chunk': {
    en: 'a row group of it lacks a column',
    pt: 'falta uma coluna em um dos grupos de linhas',
  },
  'parquet.encrypted-column': {
    en: 'a column of it is encrypted or has no metadata',
    pt: 'uma das colunas está criptografada ou não tem metadados',
  },
  'parquet.points-outside': {
    en: 'its footer points outside its data, so part of the file is missing',
    pt: 'o rodapé aponta para fora dos dados, portanto falta parte do arquivo',
  },
  'parquet.wrong-rows': {
    en: 'its row groups hold {rows} rows, and its footer says {declared}',
    pt: 'os grupos de linhas somam {rows, plural, one {# linha} other {# linhas}}, mas o rodapé declara {declared, number}',
  },
  'parquet.page-crc': {
    en: 'a page fails its CRC',
    pt: 'o CRC de uma página não confere',
  },
})
