import { entries } from '../entry.js'

export const sheets = entries({
  'sheet.corrupt': { en: '{file} is corrupt: {cause}', pt: '{file} está corrompido: {cause}' },
  'sheet.unreadable': { en: '{file} cannot be read: {cause}', pt: 'Não é possível ler {file}: {cause}' },
  'sheet.unreadable-hint': {
    en: 'Open it in a spreadsheet program and save it as .xlsx, without a password.',
    pt: 'Abra o arquivo em um editor de planilhas e salve-o como .xlsx, sem senha.',
  },
  'sheet.password': { en: 'it is protected by a password', pt: 'o arquivo é protegido por senha' },
  'sheet.too-large-hint': { en: 'Save the table as CSV.', pt: 'Salve a tabela como CSV.' },
  'sheet.too-many-rows': {
    en: '{file} has more than {limit, number} rows',
    pt: '{file} tem mais de {limit, number} linhas',
  },
  'sheet.too-many-columns': {
    en: '{file} has more than {limit, number} columns',
    pt: '{file} tem mais de {limit, number} colunas',
  },
  'sheet.none-named': { en: '{file} has no sheet named {name}', pt: '{file} não tem uma aba chamada {name}' },
  'sheet.several-named-hint': { en: 'Give one of {names}.', pt: 'Informe uma destas: {names}.' },
  'sheet.several-named': {
    en: '{file} has several sheets named like {name}',
    pt: '{file} tem várias abas com nome parecido com {name}',
  },
  'sheet.header-row': { en: 'row {top} was taken for the header', pt: 'a linha {top} foi usada como cabeçalho' },
  'sheet.header-rows': {
    en: 'rows {top} to {bottom} were taken for the header',
    pt: 'as linhas {top} a {bottom} foram usadas como cabeçalho',
  },
  'sheet.titles-left-out': {
    en: '{taken}, and the rows above were left out ({start}). Set {option_headerRow} to choose another',
    pt: '{taken}, e as de cima ficaram de fora ({start}). Use {option_headerRow} para escolher outra',
  },
  'sheet.merged-header': {
    en: '{taken}, because of their merged cells. Set {option_headerRows} to change that',
    pt: '{taken}, por causa das células mescladas. Use {option_headerRows} para mudar isso',
  },
  'sheet.sparse-header': {
    en: '{taken}, though it names few of the columns. Set {option_headerRow} to choose another',
    pt: '{taken}, embora dê nome a poucas colunas. Use {option_headerRow} para escolher outra',
  },
  'sheet.header-like-data': {
    en: '{taken} ({start}), though it could be data. If it is, set {option_headerRow} to 0',
    pt: '{taken} ({start}), embora possa ser de dados. Se for, defina {option_headerRow} como 0',
  },
  'sheet.header-gaps': {
    en: 'its header has gaps that row {row} fills. If that row is part of it, set {option_headerRows} to {rows}',
    pt: 'o cabeçalho tem lacunas que a linha {row} preenche. Se ela fizer parte dele, defina {option_headerRows} como {rows}',
  },
  'sheet.no-header': {
    en: 'row {row} looks like data ({start}), so it was kept under the names column0, column1…. If there is a header, set {option_headerRow} to its row',
    pt: 'a linha {row} parece ser de dados ({start}), por isso foi mantida, sob os nomes column0, column1…. Se houver um cabeçalho, informe a linha dele em {option_headerRow}',
  },
  'sheet.undeclared-columns': {
    en: '{file} has values in columns {from} to {to}, and only {count, plural, one {# column was} other {# columns were}} declared',
    pt: '{file} tem valores nas colunas {from} a {to}, mas só {count, plural, one {# coluna foi declarada} other {# colunas foram declaradas}}',
  },
  'sheet.mixed-units': {
    en: 'the cells {first} and {second} are in different units',
    pt: 'as células {first} e {second} estão em unidades diferentes',
  },
  'sheet.stored-as': { en: 'as {first} and {second}', pt: 'como {first} e {second}' },
  'sheet.merged-number': {
    en: '{file}: the number {text} is merged over several rows ({range}), under "{name}". A code belongs in each of those rows, but an amount would then be added up more than once.',
    pt: '{file}: o número {text} está mesclado ao longo de várias linhas ({range}), na coluna "{name}". Um código vale para todas elas, mas uma quantidade seria somada mais de uma vez.',
  },
  'sheet.merged-number-hint': {
    en: 'Give {option_mergedNumbers} codes to repeat such numbers in every row, or {option_mergedNumbers} amounts to keep them in the first.',
    pt: 'Use {option_mergedNumbers} codes para repetir esses números em todas as linhas, ou {option_mergedNumbers} amounts para deixá-los só na primeira.',
  },
  'sheet.merged-rows': {
    en: '{file}: cells are merged over several rows ({range}{more, plural, =0 {} other { and # more}}); only the first row of each has the value',
    pt: '{file}: há células mescladas ao longo de várias linhas ({range}{more, plural, =0 {} other { e mais #}}); só a primeira linha de cada uma tem o valor',
  },
  'sheet.last-row-in-header': {
    en: '{file}: the last row, {lastRow}, comes before the end of the header, in row {bottom}',
    pt: '{file}: a última linha, {lastRow}, vem antes do fim do cabeçalho, que está na linha {bottom}',
  },
  'sheet.nothing-up-to': { en: '{file} has nothing up to row {row}', pt: '{file} não tem nada até a linha {row}' },
  'sheet.nothing-in-header': {
    en: '{file} has nothing in row {row}, given as its header',
    pt: '{file} não tem nada na linha {row}, informada como cabeçalho',
  },
  'sheet.nothing-hint': {
    en: 'Rows count from 1, as the spreadsheet shows them. Name the sheets that the option is meant for.',
    pt: 'As linhas são contadas a partir de 1, como aparecem na planilha. Informe as abas a que a opção se aplica.',
  },
  'sheet.empty': { en: '{file} is empty', pt: 'A aba {file} está vazia' },
  'sheet.empty-hint': { en: 'Name another sheet.', pt: 'Informe outra aba.' },
  'sheet.all-empty': { en: '{file} has only empty sheets', pt: '{file} só tem abas vazias' },
  'sheet.unexpected': {
    en: '{file} is a workbook ({format}), and {expected} was expected',
    pt: '{file} é uma planilha ({format}), mas o esperado era {expected}',
  },
  'sheet.xls-too-large': {
    en: '{file} is an .xls of more than {limit} MB',
    pt: '{file} é um .xls de mais de {limit} MB',
  },
  'sheet.frameset': {
    en: 'it is a web page whose sheets were saved in a folder beside it',
    pt: 'é uma página da web cujas abas foram salvas em uma pasta ao lado',
  },
  'sheet.no-table': {
    en: '{file} is a web page or XML without a table, perhaps an error page that was saved as data',
    pt: '{file} é uma página da web ou um XML sem tabela, talvez uma página de erro salva no lugar dos dados',
  },
  'sheet.early-xls': {
    en: 'it is in the format of Excel 4 or earlier',
    pt: 'o arquivo está no formato do Excel 4 ou anterior',
  },
  'sheet.other-document': {
    en: '{file} is an office document, but not a spreadsheet',
    pt: '{file} é um documento do Office ou similar, mas não é uma planilha',
  },
  'sheet.other-document-hint': {
    en: 'Copy its table into a spreadsheet, and save that.',
    pt: 'Copie a tabela para uma planilha e salve-a.',
  },
  'sheet.error-cells': {
    en: '{file}: {count, plural, one {# cell has} other {# cells have}} an error ({places}): read as null',
    pt: '{file}: {count, plural, one {# célula tem} other {# células têm}} um erro ({places}): o valor foi lido como nulo',
  },
  'sheet.not-computed': {
    en: '{file}: {count, plural, one {# cell has a formula that was} other {# cells have formulas that were}} never computed ({places}). Sums would lack those values.',
    pt: '{file}: {count, plural, one {# célula tem uma fórmula que nunca foi calculada} other {# células têm fórmulas que nunca foram calculadas}} ({places}). Esses valores faltariam nas somas.',
  },
  'sheet.not-computed-hint': {
    en: 'Open the workbook in a spreadsheet program, recalculate it and save it. Or use {option_asWritten} to read those cells as they are stored: empty, or 0.',
    pt: 'Abra o arquivo em um editor de planilhas, recalcule-o e salve-o. Ou use {option_asWritten} para ler essas células como estão gravadas: vazias ou com 0.',
  },
  'sheet.no-result': {
    en: '{file}: {count, plural, one {# cell has} other {# cells have}} a formula but no stored result ({places}): read as null; open the workbook in a spreadsheet program, recalculate it and save it',
    pt: '{file}: {count, plural, one {# célula tem} other {# células têm}} uma fórmula sem resultado gravado ({places}): o valor foi lido como nulo; abra o arquivo em um editor de planilhas, recalcule-o e salve-o',
  },
  'sheet.stale-result': {
    en: '{file}: {count, plural, one {# cell has} other {# cells have}} a formula whose stored result, 0, may never have been computed ({places}): read as 0; open the workbook in a spreadsheet program, recalculate it and save it',
    pt: '{file}: {count, plural, one {# célula tem} other {# células têm}} uma fórmula cujo resultado gravado, 0, talvez nunca tenha sido calculado ({places}): o valor foi lido como 0; abra o arquivo em um editor de planilhas, recalcule-o e salve-o',
  },
  'sheet.long-integer': {
    en: '{file}: {count, plural, one {# cell has} other {# cells have}} a number of more than 15 digits ({places}): a spreadsheet keeps only 15, so a code may have lost its end',
    pt: '{file}: {count, plural, one {# célula tem} other {# células têm}} um número de mais de 15 dígitos ({places}): uma planilha só guarda 15, então um código pode ter perdido o final',
  },
  'sheet.no-date': {
    en: "{file}: {count, plural, one {# cell has} other {# cells have}} a date's format but a number that is no date ({places}): read as that number",
    pt: '{file}: {count, plural, one {# célula tem} other {# células têm}} formato de data, mas um número que não é uma data ({places}): o valor foi lido como número',
  },
  'sheet.cut-sectors': {
    en: '{file} is truncated: it ends before its last sector',
    pt: '{file} está truncado: termina antes do último setor',
  },
  'sheet.damaged-header': { en: 'its header is damaged', pt: 'o cabeçalho está danificado' },
  'sheet.sector-loop': { en: 'its sectors form a loop', pt: 'os setores formam um ciclo' },
  'sheet.nested-tables': {
    en: 'it is a web page with one table inside another',
    pt: 'é uma página da web com uma tabela dentro de outra',
  },
  'sheet.cut-page': {
    en: '{file} is truncated: it is a web page that ends inside a table',
    pt: '{file} está truncado: é uma página da web que termina no meio de uma tabela',
  },
  'sheet.impossible-count': { en: 'it has an impossible {name}', pt: 'há um valor impossível em {name}' },
  'sheet.value-too-large': {
    en: '{file} has a value of more than {limit} MB',
    pt: '{file} tem um valor de mais de {limit} MB',
  },
  'sheet.too-many-repeats': {
    en: '{file} repeats values over more than {limit, number} cells',
    pt: '{file} repete valores em mais de {limit, number} células',
  },
  'sheet.records-end-early': { en: 'its records end early', pt: 'os registros terminam antes do esperado' },
  'sheet.misplaced': { en: 'a sheet is not where the workbook says', pt: 'uma aba não está onde a planilha indica' },
  'sheet.row-text-missing': {
    en: 'row {row} refers to a text that is missing',
    pt: 'a linha {row} aponta para um texto que não existe',
  },
  'sheet.short-record': { en: 'one of its records is too short', pt: 'um dos registros é curto demais' },
  'sheet.no-column': {
    en: 'a cell of row {row} names no column',
    pt: 'uma célula da linha {row} não indica a coluna',
  },
  'sheet.cell-twice': { en: 'it has the cell {cell} twice', pt: 'a célula {cell} aparece duas vezes' },
  'sheet.rows-disordered': {
    en: 'its row {row} comes after row {last}',
    pt: 'a linha {row} vem depois da linha {last}',
  },
  'sheet.cell-text-missing': {
    en: 'the cell {cell} refers to a text that is missing',
    pt: 'a célula {cell} aponta para um texto que não existe',
  },
  'sheet.too-many-texts': {
    en: '{file} has more than {limit} GB of distinct texts',
    pt: '{file} tem mais de {limit} GB de textos distintos',
  },
  'sheet.xlsb': { en: 'it is a binary workbook (.xlsb)', pt: 'é uma planilha binária (.xlsb)' },
  'sheet.missing': { en: 'its sheet {name} is missing', pt: 'falta a aba {name}' },
  'sheet.cells-disordered': {
    en: 'its cells are out of order after row {row}',
    pt: 'as células estão fora de ordem depois da linha {row}',
  },
  'sheet.part-missing': { en: 'its part {name} is missing', pt: 'falta a parte {name}' },
  'sheet.xml-ends-early': { en: 'its XML ends early', pt: 'o XML termina antes do esperado' },
  'sheet.xml-doctype': {
    en: 'its XML declares a document type, which no spreadsheet program writes',
    pt: 'o XML declara um tipo de documento, o que nenhum editor de planilhas faz',
  },
  'sheet.xml-too-deep': {
    en: '{file} nests its XML more than {limit} deep',
    pt: '{file} tem XML com mais de {limit} níveis de aninhamento',
  },
  'sheet.xml-misplaced': { en: 'its XML has a misplaced {tag}', pt: 'o XML tem um {tag} fora do lugar' },
  'sheet.xml-character': {
    en: 'its XML has the impossible character {character}',
    pt: 'o XML tem o caractere impossível {character}',
  },
  'sheet.xml-not-utf8': { en: 'its XML is not valid UTF-8', pt: 'o XML não é UTF-8 válido' },
})
