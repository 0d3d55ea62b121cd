import { entries } from '../entry.js'

export const sources = entries({
  'source.span': {
    en: '{isOpen, select, true {{from} on} other {{from} to {to}}}{every, select, year {, yearly} semester {, by semester} month {, monthly} other {}}{byState, select, true { by state} other {}}',
    pt: '{isOpen, select, true {desde {from}} other {de {from} a {to}}}{every, select, year {, anual} semester {, semestral} month {, mensal} other {}}{byState, select, true { por UF} other {}}',
  },
  'source.snapshot': { en: 'snapshot', pt: 'posição atual' },
  'source.no-dataset': { en: 'There is no dataset named {id}.', pt: 'Não existe conjunto de dados chamado {id}.' },
  'source.earlier-years': {
    en: '{text}; from {from} with {option_years}',
    pt: '{text}; desde {from} com {option_years}',
  },
  'source.none-listed': {
    en: 'The server lists no {what, select, zip {zip} table {table} document {document} year {folder of a year} month {folder of a month} other {file}}{isNamed, select, true { of {datasetId}} other {}} in {urls}.',
    pt: 'O servidor não lista {what, select, zip {nenhum zip} table {nenhuma tabela} document {nenhum documento} year {nenhuma pasta de ano} month {nenhuma pasta de mês} other {nenhum arquivo}}{isNamed, select, true { de {datasetId}} other {}} em {urls}.',
  },
  'source.none-listed-hint': {
    en: 'Sync again later. If the files have moved to another server, give it with {option_baseUrl}.',
    pt: 'Sincronize de novo mais tarde. Se os arquivos mudaram de servidor, informe o novo em {option_baseUrl}.',
  },
  'source.rival-file': {
    en: '{url} is left out: {newest} covers the same, and is no older.',
    pt: '{url} fica de fora: {newest} cobre os mesmos dados e não é mais antigo.',
  },
  'source.too-deep': {
    en: '{url} is left out: it is more than {most} folders deep.',
    pt: '{url} fica de fora: está a mais de {most} pastas de profundidade.',
  },
  'source.combined-hint': {
    en: 'For a dataset of each table, make sure that the input has all its raw files, and build again after: lagoa lake drop {name} --lake {lake}',
    pt: 'Para ter um conjunto por tabela, confira se a entrada tem todos os arquivos brutos dele e converta de novo depois de rodar: lagoa lake drop {name} --lake {lake}',
  },
  'source.combined-refusal': {
    en: '{file} was not converted: another tool keeps several tables in {name}',
    pt: '{file} não foi convertido: outra ferramenta guarda várias tabelas em {name}',
  },
  'source.combined': {
    en: 'another tool keeps several tables in {name}, so it is left as it is. {hint}',
    pt: 'outra ferramenta guarda várias tabelas em {name}; por isso o conjunto fica como está. {hint}',
  },
  'source.not-an-array': {
    en: 'the reply is not a JSON array: {excerpt}',
    pt: 'a resposta não é uma lista JSON: {excerpt}',
  },
  'source.rows-held': {
    en: '{file} was not converted: the lake holds {names}, with which it has rows in common',
    pt: '{file} não foi convertido: tem linhas em comum com {names}, que o lake já contém',
  },
  'source.rows-held-hint': {
    en: 'Build with {option_prune} to take those rows out of the lake, or move {file} out of the input.',
    pt: 'Converta com {option_prune} para tirar essas linhas do lake, ou tire {file} da entrada.',
  },
  'source.overlap': {
    en: '{file} was not converted: it has rows in common with {rivals}',
    pt: '{file} não foi convertido: tem linhas em comum com {rivals}',
  },
  'source.overlap-hint': {
    en: 'Keep one side. Move the other out of the input, or leave it out with lake select --exclude; if the lake already holds it, build with {option_prune}.',
    pt: 'Fique com um dos lados. Tire o outro da entrada ou deixe-o de fora com lake select --exclude; se o lake já o contém, converta com {option_prune}.',
  },
  'source.only-converts': {
    en: '{sourceId} only converts, and has nothing to download.',
    pt: '{sourceId} só converte; não há o que baixar.',
  },
  'source.unknown': { en: 'There is no source named {sourceId}.', pt: 'Não existe fonte chamada {sourceId}.' },
  'source.no-table': {
    en: '{file} holds no table{hasOthers, select, true {, only {names}} other {}}',
    pt: '{file} não contém nenhuma tabela{hasOthers, select, true {, só {names}} other {}}',
  },
  'source.unknown-member-hint': {
    en: 'Its other members are not converted either. You can read them with lagoa ingest.',
    pt: 'Os outros itens dele também não são convertidos. Você pode lê-los com lagoa ingest.',
  },
  'source.namesakes-hint': {
    en: 'Unpack it, keep one of them, and pack it again under a later stamp.',
    pt: 'Descompacte-o, mantenha só um deles e compacte de novo com um carimbo de data posterior.',
  },
  'source.namesakes': { en: '{file} holds both {members}', pt: '{file} contém itens de mesmo nome: {members}' },
  'source.answered': { en: '{url} answered {status}: {excerpt}', pt: '{url} respondeu {status}: {excerpt}' },
  'anac.months-lacking': {
    en: "The agency's own index of {id} lacks {months}.",
    pt: 'O índice de {id} no próprio site da agência não traz {months}.',
  },
  'anac.untrusted': {
    en: '{file} cannot be trusted: this table is read from its JSON, which sync fetches.',
    pt: '{file} não é confiável: esta tabela é lida do JSON, que o sync baixa.',
  },
  'anp.pivot-report': {
    en: '{file} is left out: it is a report of pivot tables or subtotals, whose figures the *-abertos datasets hold as tables.',
    pt: '{file} fica de fora: é um relatório de tabelas dinâmicas ou de subtotais, cujos números estão, como tabelas, nos conjuntos *-abertos.',
  },
  'anp.undated-link': {
    en: '{url} is not fetched: its name does not tell its month.',
    pt: '{url} não foi baixado: o nome não diz de que mês ele é.',
  },
  'anp.undated-member': {
    en: '{file} holds {path}, whose name does not tell its month',
    pt: '{file} contém {path}, cujo nome não diz de que mês ele é',
  },
  'anp.unknown-environment': {
    en: '{file} holds {path}, whose name does not tell whether its wells are onshore, offshore or pre-salt',
    pt: '{file} contém {path}, cujo nome não diz se os poços são de terra, de mar ou do pré-sal',
  },
  'cnpj.stray': {
    en: '{url} is left out: no dataset has such a name.',
    pt: '{url} fica de fora: nenhum conjunto tem esse nome.',
  },
  'cnpj.correction': {
    en: '{file} is a correction. Its rows are added to those of {id}.',
    pt: '{file} é uma correção. As linhas dele são acrescentadas às de {id}.',
  },
  'cnpj.parts-lacking': {
    en: 'The server lists no {isSplit, select, true {part {parts}} other {zip}} of {id} for {month}. If the month is still being published, sync again later.',
    pt: 'O servidor não lista {isSplit, select, true {a parte {parts}} other {o zip}} de {id} em {month}. Se o mês ainda estiver sendo publicado, sincronize de novo mais tarde.',
  },
  'cnpj.no-month': {
    en: 'The server has no such month: its folders go from {first} to {last}.',
    pt: 'O servidor não tem esse mês: as pastas vão de {first} a {last}.',
  },
  'cnpj.empty-months': {
    en: 'The server lists no file for {months}.',
    pt: 'O servidor não lista nenhum arquivo de {months}.',
  },
  'cnpj.empty-months-hint': {
    en: 'Sync again later, or choose another month with {option_years} and {option_months}.',
    pt: 'Sincronize de novo mais tarde ou escolha outro mês com {option_years} e {option_months}.',
  },
  'cnpj.token-hint': {
    en: 'Open the portal in a browser, and give what follows /s/ in its address with {option_token}.',
    pt: 'Abra o portal em um navegador e informe em {option_token} o que vem depois de /s/ no endereço.',
  },
  'cnpj.bad-token': {
    en: "{given} is neither a share's token nor its link.",
    pt: '{given} não é o token nem o link de um compartilhamento.',
  },
  'cnpj.home-failed': {
    en: 'The server refuses the token {token}, and its home page gave no other: {cause}',
    pt: 'O servidor recusa o token {token}, e a página inicial dele não forneceu outro: {cause}',
  },
  'cnpj.no-other-token': {
    en: 'The server refuses the token {token}, and its home page leads to no other.',
    pt: 'O servidor recusa o token {token}, e a página inicial dele não leva a outro.',
  },
  'cnpj.both-refused': {
    en: 'The server refuses the token {token}, and also {current}, which its home page leads to.',
    pt: 'O servidor recusa o token {token} e também {current}, indicado pela página inicial dele.',
  },
  'cnpj.other-token': {
    en: 'The server refuses the token {token}, so {current}, which its home page leads to, is used.',
    pt: 'O servidor recusa o token {token}; por isso foi usado {current}, indicado pela página inicial dele.',
  },
  'cnpj.span': {
    en: '2023-05 on, monthly; the latest without {option_years}',
    pt: 'desde 2023-05, mensal; sem {option_years}, só o mês mais recente',
  },
  'cnpj.mixed-stamps': {
    en: '{snapshot} mixes stamps ({files}): parts of different releases can repeat or miss companies.',
    pt: '{snapshot} mistura carimbos de data ({files}): partes de publicações diferentes podem repetir ou omitir empresas.',
  },
  'comex.too-large': { en: '{file} is over {megabytes} MB', pt: '{file} tem mais de {megabytes} MB' },
  'comex.not-nomenclature': {
    en: '{file} is not JSON with a list of Nomenclaturas',
    pt: '{file} não é um JSON com a lista Nomenclaturas',
  },
  'comex.not-an-object': { en: 'not an object', pt: 'um valor que não é um objeto' },
  'datasus.not-a-table': {
    en: '{file} holds {member}, which is left out: it is not a table in DBF or CSV.',
    pt: '{file} contém {member}, que fica de fora: não é uma tabela em DBF ou CSV.',
  },
  'datasus.one-table': {
    en: '{file} holds {members}, which are read as one table.',
    pt: '{file} contém {members}, que são lidos como uma só tabela.',
  },
  'datasus.not-compared': {
    en: '{file} cannot be compared with the files of the states: {cause}',
    pt: '{file} não pôde ser comparado com os arquivos das UFs: {cause}',
  },
  'datasus.preliminary-stays': {
    en: '{file} stays in use: the final edition has only {found} of the {all} states. Download the others, or the final national file.',
    pt: '{file} continua em uso: a edição final tem só {found} das {all} UFs. Baixe as demais ou o arquivo nacional final.',
  },
  'datasus.strays': {
    en: '{url} holds {names}, left out: not named like a file of {id}.',
    pt: '{url} contém arquivos que ficam de fora, pois o nome não segue o padrão de {id}: {names}.',
  },
  'inep.not-csv': {
    en: '{file} has data that is not CSV, which is left out: {members}.',
    pt: '{file} tem dados que não estão em CSV e ficam de fora: {members}.',
  },
  'inmet.earlier-cut': {
    en: '{label}: a later cut of the same station was read instead of {names}',
    pt: '{label}: foi lido um recorte mais recente da mesma estação no lugar de {names}',
  },
  'inmet.faulty-fact': {
    en: '{label}: {column} is null, being absent or unreadable, for {names}',
    pt: '{label}: {column} ficou nulo, por estar ausente ou ilegível, em {names}',
  },
  'inmet.other-year': {
    en: '{label}: rows from outside {year} were kept for {names}',
    pt: '{label}: foram mantidas linhas de fora de {year} em {names}',
  },
  'inmet.no-station': { en: "{file} holds no station's file", pt: '{file} não contém o arquivo de nenhuma estação' },
  'inmet.misfit-hint': {
    en: "Check that it is a station's file as INMET publishes it.",
    pt: 'Confira se é o arquivo de uma estação, tal como o INMET o publica.',
  },
  'inmet.unknown-header': {
    en: '{label} has the unknown header {header}',
    pt: '{label} tem o cabeçalho desconhecido {header}',
  },
  'inmet.two-headers': { en: '{label} has two headers for {name}', pt: '{label} tem dois cabeçalhos para {name}' },
  'inmet.headers-lacking': { en: '{label} has no header for {absent}', pt: '{label} não tem cabeçalho para {absent}' },
  'inmet.no-code': {
    en: "{label} does not give the station's code above its header",
    pt: '{label} não informa o código da estação acima do cabeçalho',
  },
  'inmet.empty': { en: '{label} is empty', pt: '{label} está vazio' },
  'inmet.commas': {
    en: '{label} has "," between its fields, and not ";"',
    pt: '{label} separa os campos com ",", e não com ";"',
  },
  'inmet.no-header': {
    en: '{label} has no header that starts with the date and the hour',
    pt: '{label} não tem um cabeçalho que comece pela data e pela hora',
  },
  'inmet.at-line': { en: '{label}, line {line}: {cause}', pt: '{label}, linha {line}: {cause}' },
  'inmet.repeated-moment': {
    en: 'the station {code} has {moment} a second time',
    pt: 'a estação {code} traz {moment} pela segunda vez',
  },
  'inmet.cut-line': { en: 'the file ends in the middle of this line', pt: 'o arquivo termina no meio desta linha' },
  'inmet.ragged-line': {
    en: 'it has {found} fields, and the header has {expected}',
    pt: 'a linha tem {found} campos, e o cabeçalho tem {expected}',
  },
  'inmet.bad-moment': { en: '{text} is not a date and an hour', pt: '{text} não é uma data com hora' },
  'inmet.bad-number': { en: '{text} in {column} is not a number', pt: '{text} em {column} não é um número' },
  'inmet.long-line': { en: 'it is longer than {most} bytes', pt: 'a linha tem mais de {most} bytes' },
  'pdet.strays': {
    en: '{url} holds {names}, left out: no dataset has such names.',
    pt: '{url} contém arquivos que ficam de fora, pois o nome não é o de nenhum conjunto: {names}.',
  },
  'rtn.sheets-lacking': { en: '{file} has no sheet for {tables}.', pt: '{file} não tem aba para {tables}.' },
  'rtn.unknown-sheets': {
    en: '{file} has sheets that are not converted: {sheets}.',
    pt: '{file} tem abas que não são convertidas: {sheets}.',
  },
  'rtn.not-a-workbook': { en: '{file} is not a workbook', pt: '{file} não é uma planilha' },
  'rtn.too-many-cells': {
    en: '{label} has over {most, number} cells',
    pt: '{label} tem mais de {most, number} células',
  },
  'rtn.not-in-workbook': { en: '{label} is not in a workbook', pt: '{label} não está em uma planilha' },
  'rtn.no-header': {
    en: '{label} has no row of {frequency, select, month {months} quarter {quarters} other {years}} to be its header',
    pt: '{label} não tem uma linha de {frequency, select, month {meses} quarter {trimestres} other {anos}} que sirva de cabeçalho',
  },
  'rtn.stranded-periods': {
    en: '{label}: its periods end at a cell that is none, so {period} and those after it were left out',
    pt: '{label}: os períodos terminam em uma célula que não é período; por isso {period} e os seguintes ficaram de fora',
  },
  'sgs.bad-metadata': {
    en: '{option_metadata} is yes or no, not {given}.',
    pt: '{option_metadata} aceita yes ou no, e não {given}.',
  },
  'sgs.fetched-whole': {
    en: 'Series {id} is fetched whole, whatever {option_years}, {option_months} and {option_ufs} say.',
    pt: 'A série {id} é baixada inteira, sem levar em conta {option_years}, {option_months} e {option_ufs}.',
  },
  'sgs.session-expired': { en: 'the session expired', pt: 'a sessão expirou' },
  'sgs.other-series': { en: 'the page is that of series {named}', pt: 'a página é a da série {named}' },
  'sgs.no-series-described': { en: 'the page describes no series', pt: 'a página não descreve nenhuma série' },
  'sgs.no-metadata': {
    en: 'The metadata of series {id} did not come in {sessions} sessions: {fault}.',
    pt: 'Os metadados da série {id} não vieram em {sessions} sessões: {fault}.',
  },
  'sgs.no-metadata-hint': {
    en: 'The values do not depend on it, and {option_metadata} no leaves it out.',
    pt: 'Os valores não dependem deles. Para dispensá-los, use {option_metadata} no.',
  },
  'sgs.not-values': {
    en: 'the reply is not a list of dated values: {excerpt}',
    pt: 'a resposta não é uma lista de valores com data: {excerpt}',
  },
  'sgs.no-series': { en: 'SGS has no series {id}.', pt: 'O SGS não tem a série {id}.' },
  'sgs.not-joined': {
    en: 'The windows of series {id} cannot be joined exactly: their values are not text.',
    pt: 'Não é possível juntar com exatidão os trechos da série {id}: os valores não vieram como texto.',
  },
  'sgs.two-values': {
    en: 'Series {id} has more than one value for {day}. All are archived.',
    pt: 'A série {id} tem mais de um valor em {day}. Todos vão para o acervo.',
  },
  'sgs.no-values': { en: 'Series {id} has no values.', pt: 'A série {id} não tem valores.' },
  'sidra.bad-api': {
    en: '{option_api} is sidra or agregados, not {given}.',
    pt: '{option_api} aceita sidra ou agregados, e não {given}.',
  },
  'sidra.bad-max-values': {
    en: '{option_maxValues} is a whole number from 1 up, not {given}.',
    pt: '{option_maxValues} aceita um número inteiro a partir de 1, e não {given}.',
  },
  'sidra.every-place': {
    en: '{option_ufs} does not narrow table {tableId}: every place of each level is fetched.',
    pt: '{option_ufs} não restringe a tabela {tableId}: todas as localidades de cada nível são baixadas.',
  },
  'sidra.rounded': {
    en: 'Values of table {tableId} come from the aggregates API, and may have fewer decimals. Their names end in -flat, and a later sync from SIDRA takes their place.',
    pt: 'Os valores da tabela {tableId} vêm da API de agregados e podem ter menos casas decimais. Os nomes dos arquivos terminam em -flat, e uma próxima sincronização pelo SIDRA os substitui.',
  },
  'sidra.no-places': {
    en: 'Table {tableId} has no places at {levels}.',
    pt: 'A tabela {tableId} não tem localidades em {levels}.',
  },
  'sidra.level-left-out': {
    en: 'Table {tableId} has no places at {levels}, which is left out.',
    pt: 'A tabela {tableId} não tem localidades em {levels}, que fica de fora.',
  },
  'sidra.unreadable': {
    en: 'The reply to {url} has no usable list of {what, select, variables {variables} levels {levels} classifications {classifications} categories {categories} periods {periods} other {places}}.',
    pt: 'A resposta de {url} não traz uma lista utilizável de {what, select, variables {variáveis} levels {níveis} classifications {classificações} categories {categorias} periods {períodos} other {localidades}}.',
  },
  'sidra.unreadable-hint': {
    en: 'Check the number of the table. If it is right, IBGE may have changed its API.',
    pt: 'Confira o número da tabela. Se estiver certo, o IBGE pode ter mudado a API.',
  },
  'sidra.not-json': { en: 'the reply is not JSON', pt: 'a resposta não é JSON' },
  'sidra.levels': { en: '{option_levels}', pt: '{option_levels}' },
  'sidra.variables': { en: '{option_variables}', pt: '{option_variables}' },
  'sidra.classifications': { en: '{option_classifications}', pt: '{option_classifications}' },
  'sidra.categories': { en: '{option_classifications} {id} =', pt: '{option_classifications} {id} =' },
  'sidra.no-match': {
    en: '{option} {wanted} matches nothing in this table.',
    pt: '{option} {wanted} não corresponde a nada nesta tabela.',
  },
  'sidra.choices': {
    en: 'It has {count, plural, =0 {none} other {{choices}}}.',
    pt: '{count, plural, =0 {Ela não tem nenhuma opção} other {Ela tem {choices}}}.',
  },
  'sidra.bad-classifications': {
    en: '{option_classifications} cannot be {given}.',
    pt: '{option_classifications} não pode ser {given}.',
  },
  'sidra.bad-classifications-hint': {
    en: 'Write each classification with its categories: 81=2702,2701/82=all',
    pt: 'Escreva cada classificação com as categorias dela: 81=2702,2701/82=all',
  },
  'sidra.periods-hint': {
    en: 'Its periods go from {first} to {last}{isMonthly, select, true {} other {, and are not months}}.',
    pt: 'Os períodos dela vão de {first} a {last}{isMonthly, select, true {} other { e não são meses}}.',
  },
  'sidra.no-period': {
    en: '{option_periods} {item} matches no period of this table.',
    pt: '{option_periods} {item} não corresponde a nenhum período desta tabela.',
  },
  'sidra.no-period-chosen': {
    en: 'The choice of {option_years}, {option_months} and {option_periods} matches no period of this table.',
    pt: 'A combinação de {option_years}, {option_months} e {option_periods} não corresponde a nenhum período desta tabela.',
  },
  'sidra.not-values': {
    en: 'the reply is not a list of values: {excerpt}',
    pt: 'a resposta não é uma lista de valores: {excerpt}',
  },
  'sidra.not-joined': {
    en: 'The replies that make up {url} cannot be joined: their headers differ, or their values are not text.',
    pt: 'Não é possível juntar as respostas que compõem {url}: os cabeçalhos diferem ou os valores não vieram como texto.',
  },
  'sidra.over-the-limit': {
    en: '{url} has {asked} values, over the limit of {allowed}, where the metadata has {count}.',
    pt: '{url} tem {asked} valores, acima do limite de {allowed}, enquanto os metadados indicam {count}.',
  },
  'sidra.over-the-limit-hint': {
    en: 'The table may be changing: try again later, or ask for less with {option_variables} or {option_classifications}.',
    pt: 'A tabela pode estar sendo atualizada: tente mais tarde ou peça menos com {option_variables} ou {option_classifications}.',
  },
  'tesouro.unknown-table': {
    en: 'The package {folder} has a table named "{name}", which no converter knows.',
    pt: 'O pacote {folder} tem uma tabela chamada "{name}", que nenhum conversor conhece.',
  },
  'tse.span': {
    en: '{from} on, by election{byState, select, true { and state} other {}}',
    pt: 'desde {from}, por eleição{byState, select, true { e UF} other {}}',
  },
  'tse.no-ballot-boxes': {
    en: 'The catalogue has no package of ballot box reports for {year}.',
    pt: 'O portal de dados não tem o pacote de boletins de urna de {year}.',
  },
  'tse.notice': {
    en: '{file}/{path} is left out: it holds no table, only the message "{text}".',
    pt: '{file}/{path} fica de fora: em vez de uma tabela, traz só a mensagem "{text}".',
  },
  'tse.unknown-member': {
    en: '{file} holds {path}, which is no known table of {id}',
    pt: '{file} contém {path}, que não é uma tabela conhecida de {id}',
  },
  'tse.unknown-member-hint': {
    en: 'Its other members are not converted either. A later version of Lagoa may know it.',
    pt: 'Os outros itens dele também não são convertidos. Talvez uma versão mais nova do Lagoa conheça essa tabela.',
  },
})
