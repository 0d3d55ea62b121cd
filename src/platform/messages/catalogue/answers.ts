// Ready views, tabulation, indicators, descriptions and citations.
import { entries } from '../entry.js'

export const answers = entries({
  'tabwin.no-header': {
    en: '{file} lacks its first line, which gives the width of its codes.',
    pt: 'Falta em {file} a primeira linha, que informa a largura dos códigos.',
  },
  'tabwin.misfit-line': {
    en: 'Line {line, number} of {file} does not fit the columns of a CNV, and the data has its codes.',
    pt: 'A linha {line, number} de {file} não cabe nas colunas de um CNV, e os dados têm os códigos dela.',
  },
  'tabwin.reused-number': {
    en: 'Line {line, number} of {file} gives "{label}" the number of "{shown}", so its records would be counted under that label.',
    pt: 'A linha {line, number} de {file} dá a "{label}" o número de "{shown}", e os registros dela seriam contados com esse rótulo.',
  },
  'tabwin.no-label-field': {
    en: '{file} has no field {field}, from which the DEF takes its labels.',
    pt: '{file} não tem o campo {field}, de onde o DEF tira os rótulos.',
  },
  'tabwin.cut-short': {
    en: '{file} has fewer records than it declares.',
    pt: '{file} tem menos registros do que declara.',
  },
  'tabwin.other-ages': {
    en: 'Line {line, number} of {file} gives the label "{label}" to the codes {codes}, which are other ages.',
    pt: 'A linha {line, number} de {file} dá o rótulo "{label}" aos códigos {codes}, que são de outras idades.',
  },
  'view.lacking': {
    en: '{name} needs {datasets}, which the lake does not have.',
    pt: '{name} precisa de {datasets}, que o lake não tem.',
  },
  'view.fetch': {
    en: 'Get {dataset} with: {command}',
    pt: 'Para obter {dataset}: {command}',
  },
  'view.unknown': {
    en: 'There is no ready view {name}.',
    pt: 'Não existe a view pronta {name}.',
  },
  'view.columns-left-out': {
    en: 'Left out, since the lake lacks the table that they come from: {columns}. {hint}',
    pt: 'Ficam de fora, pois falta no lake a tabela de onde vêm: {columns}. {hint}',
  },
  'view.no-label': {
    en: '{column} never has the value {value}.',
    pt: '{column} nunca tem o valor {value}.',
  },
  'view.labels': {
    en: 'Its values are {labels}.',
    pt: 'Os valores são {labels}.',
  },
  'tab.too-large': {
    en: 'The table would have more than {most, number} cells.',
    pt: 'A tabela teria mais de {most, number} células.',
  },
  'tab.too-large-hint': {
    en: 'Narrow it with {option_where}, or use a query.',
    pt: 'Restrinja-a com {option_where}, ou use uma consulta.',
  },
  'tab.no-variable': {
    en: '{subject} has no variable "{name}".',
    pt: '{subject} não tem a variável "{name}".',
  },
  'tab.not-a-column': {
    en: '"{name}" is no column, and the dictionary that may have it cannot be used',
    pt: '"{name}" não é uma coluna, e o dicionário que poderia tê-la não pode ser usado',
  },
  'tab.bad-filter': {
    en: '"{text}" is no filter.',
    pt: '"{text}" não é um filtro.',
  },
  'tab.bad-filter-hint': {
    en: 'Write it as uf=SP,RJ, ano=2019-2022 or "idade_anos>=60".',
    pt: 'Escreva como uf=SP,RJ, ano=2019-2022 ou "idade_anos>=60".',
  },
  'tab.not-a-number': {
    en: '{name} holds numbers, and "{value}" is neither one nor a range such as 30-69. Write it with no thousands mark.',
    pt: '{name} tem números, e "{value}" não é um número nem um intervalo como 30-69. Escreva sem separador de milhar.',
  },
  'tab.not-a-code': {
    en: '{name} holds codes, and "{value}" is neither one nor a range such as X60-X84.',
    pt: '{name} tem códigos, e "{value}" não é um código nem um intervalo como X60-X84.',
  },
  'tab.text-order': {
    en: '{name} is text, in which 60 comes after 455, so it cannot be compared by size.',
    pt: '{name} é texto, em que 60 vem depois de 455, e por isso não pode ser comparada por tamanho.',
  },
  'tab.text-order-hint': {
    en: 'List its values, or use a ready view, where ages and amounts are numbers.',
    pt: 'Liste os valores, ou use uma view pronta, em que idades e quantidades são números.',
  },
  'tab.no-municipality': {
    en: 'No municipality is called "{name}".',
    pt: 'Nenhum município se chama "{name}".',
  },
  'tab.namesakes': {
    en: 'Several municipalities are called "{name}". Write {places}.',
    pt: 'Há mais de um município chamado "{name}". Escreva {places}.',
  },
  'tab.dictionary-too-large': {
    en: '{path} is larger than 1 GB, and so no dictionary.',
    pt: '{path} tem mais de 1 GB, e por isso não é um dicionário.',
  },
  'tab.several-eras': {
    en: '{subject} has files of several eras, each with its own dictionary. They change in {starts}.',
    pt: '{subject} tem arquivos de épocas diferentes, cada uma com seu dicionário. Eles mudam em {starts}.',
  },
  'tab.several-eras-hint': {
    en: 'Keep to one era with {option_where}, as in ano=2008-2024, or use a ready view, which spans them all.',
    pt: 'Fique em uma só época com {option_where}, como em ano=2008-2024, ou use uma view pronta, que abrange todas.',
  },
  'tab.no-def': {
    en: 'The lake has no DEF that is known to be for these files of {subject}.',
    pt: 'O lake não tem um DEF que se saiba ser destes arquivos de {subject}.',
  },
  'tab.choose-def': {
    en: 'Name one with {option_def}: {names}.',
    pt: 'Indique um com {option_def}: {names}.',
  },
  'tab.def-needs-dataset': {
    en: 'A DEF reads a dataset that was made of DBF files, and {subject} is not one.',
    pt: 'Um DEF lê um conjunto feito de arquivos DBF, e {subject} não é um.',
  },
  'tab.no-field': {
    en: '{def} reads the field {field}, which these files lack.',
    pt: '{def} lê o campo {field}, que estes arquivos não têm.',
  },
  'tab.no-list': {
    en: '{def} names {file}, which does not exist.',
    pt: '{def} cita {file}, que não existe.',
  },
  'tab.no-widths': {
    en: 'A DEF reads the fields of a DBF by their widths, which {subject} does not record.',
    pt: 'Um DEF lê os campos de um DBF pelas larguras, que {subject} não registra.',
  },
  'tab.no-widths-hint': {
    en: 'If an earlier release or another tool converted it, build it again.',
    pt: 'Se foi convertido por uma versão anterior ou por outra ferramenta, converta-o de novo.',
  },
  'tab.variable-stopped': {
    en: '"{name}" cannot be tabulated. {cause}',
    pt: 'Não é possível tabular "{name}". {cause}',
  },
  'tab.variable-stopped-hint': {
    en: "The fault is in the publisher's dictionary, and its other variables still work.",
    pt: 'A falha está no dicionário do órgão, e as outras variáveis dele continuam valendo.',
  },
  'tab.not-summed': {
    en: '{name} holds no numbers, so it cannot be added up.',
    pt: '{name} não tem números, e por isso não pode ser somada.',
  },
  'tab.bad-unclassified': {
    en: '{option_unclassified} is include, ignore or list, and not {given}.',
    pt: '{option_unclassified} aceita include, ignore ou list, e não {given}.',
  },
  'tab.measures-and-columns': {
    en: "Several measures are the table's columns, so it cannot also have {option_columns}.",
    pt: 'Várias medidas já são as colunas da tabela, que por isso não pode ter também {option_columns}.',
  },
  'tab.mixed-periods': {
    en: 'Each {name} repeats the whole stock, so adding several would count it again.',
    pt: 'Cada {name} repete o estoque inteiro, e somar mais de um o contaria de novo.',
  },
  'tab.mixed-codes': {
    en: 'The rows have more than one {name}, and the same code or chapter means something else under each.',
    pt: 'As linhas têm mais de um valor de {name}, e o mesmo código ou capítulo significa outra coisa em cada um.',
  },
  'tab.fix-or-show': {
    en: 'Put {name} in the rows or the columns, or keep only the latest with {option_where} {example}.',
    pt: 'Ponha {name} nas linhas ou nas colunas, ou fique só com o valor mais recente, com {option_where} {example}.',
  },
  'tab.without-or-show': {
    en: 'Put {name} in the rows or the columns, or leave the totals out with {option_where} {example}.',
    pt: 'Ponha {name} nas linhas ou nas colunas, ou deixe os totais de fora com {option_where} {example}.',
  },
  'tab.show-or-choose': {
    en: 'Put {name} in the rows or the columns, or choose one of its values with {option_where}.',
    pt: 'Ponha {name} nas linhas ou nas colunas, ou escolha um de seus valores com {option_where}.',
  },
  'tab.show-or-replace': {
    en: 'Put {name} in the rows or the columns, or replace its filter with one that has a single value.',
    pt: 'Ponha {name} nas linhas ou nas colunas, ou troque seu filtro por um que tenha um só valor.',
  },
  'tab.show-apart': {
    en: 'Put {name} in the rows or the columns.',
    pt: 'Ponha {name} nas linhas ou nas colunas.',
  },
  'tab.mixed-units': {
    en: 'The rows have more than one {name}, so their figures are in different units.',
    pt: 'As linhas têm mais de um valor de {name}, e por isso seus números estão em unidades diferentes.',
  },
  'tab.mixed-repeats': {
    en: 'Rows with the same {keys} have more than one {name}, so the same thing would be counted again.',
    pt: 'Há linhas iguais em {keys} com mais de um valor de {name}, e a mesma coisa seria contada de novo.',
  },
  'tab.no-sum': {
    en: '{name} is a price, a rate or a level, so the sum of several rows would be wrong.',
    pt: '{name} é um preço, uma taxa ou um nível, e a soma de várias linhas estaria errada.',
  },
  'tab.no-sum-hint': {
    en: 'Give {option_measure} "media({name})" for their mean, or filter and divide the table until each cell has one row.',
    pt: 'Informe {option_measure} "media({name})" para ter a média, ou filtre e divida a tabela até que cada célula tenha uma só linha.',
  },
  'tab.left-out': {
    en: 'Unclassified records were left out, also of the total ({measure}: {amount, number}).',
    pt: 'Os registros não classificados ficaram de fora, inclusive do total ({measure}: {amount, number}).',
  },
  'tab.no-rows': {
    en: 'No row passes the filters.',
    pt: 'Nenhuma linha atende aos filtros.',
  },
  'indicator.unknown': {
    en: 'There is no indicator "{name}".',
    pt: 'Não existe o indicador "{name}".',
  },
  'indicator.bad-scale': {
    en: '{option_per} must be greater than zero, and a total takes none.',
    pt: '{option_per} deve ser maior que zero, e não se aplica a um total.',
  },
  'indicator.one-sided': {
    en: '{name} cannot be split or filtered by {column}, since its denominator cannot.',
    pt: '{name} não pode ser desagregado nem filtrado por {column}, pois o denominador não pode.',
  },
  'indicator.choices': {
    en: 'It takes {choices}.',
    pt: 'Ele aceita {choices}.',
  },
  'indicator.open-age': {
    en: 'The population has one group for the ages from 80 on, which cannot be divided or averaged.',
    pt: 'A população tem um só grupo para as idades a partir de 80, que não pode ser dividido nem entrar em uma média.',
  },
  'indicator.open-age-hint': {
    en: 'Use faixa_etaria, or limits such as idade_anos=30-69 or "idade_anos>=80".',
    pt: 'Use faixa_etaria, ou limites como idade_anos=30-69 ou "idade_anos>=80".',
  },
  'indicator.standard-by-age': {
    en: 'A standardised rate adds the age groups up, so it cannot be split by them.',
    pt: 'Uma taxa padronizada combina as faixas etárias, e por isso não pode ser desagregada por elas.',
  },
  'indicator.standard-by-age-hint': {
    en: 'mortalidade-geral gives the rate of each group.',
    pt: 'mortalidade-geral dá a taxa de cada faixa.',
  },
  'indicator.standard-cut': {
    en: 'The filter takes only a part of the ages {group}, and the standard population has one weight for them all.',
    pt: 'O filtro pega só uma parte da faixa {group}, e a população padrão tem um peso só para a faixa inteira.',
  },
  'indicator.standard-cut-hint': {
    en: 'Take whole groups of five years, as in "idade_anos>=20" or idade_anos=30-69. mortalidade-geral takes other limits.',
    pt: 'Use faixas inteiras de cinco anos, como em "idade_anos>=20" ou idade_anos=30-69. mortalidade-geral aceita outros limites.',
  },
  'indicator.part-of-period': {
    en: 'The lake lacks the numerator or the denominator of {cells}, so the rate would be of only a part of the period.',
    pt: 'O lake não tem o numerador ou o denominador de {cells}, e por isso a taxa seria só de uma parte do período.',
  },
  'indicator.part-of-period-hint': {
    en: 'Get those files, ask only for the years that the lake has, or show each year apart.',
    pt: 'Baixe esses arquivos, peça só os anos que o lake tem, ou mostre cada ano em separado.',
  },
  'indicator.needs': {
    en: '{name} is of one {column} at a time.',
    pt: '{name} é calculado para um {column} de cada vez.',
  },
  'indicator.needs-hint': {
    en: 'Name it, as in {option_where} {column}=dengue.',
    pt: 'Indique qual, como em {option_where} {column}=dengue.',
  },
  'indicator.uncovered': {
    en: 'Left out, since {view} does not cover them: {cells}',
    pt: 'Ficaram de fora, por não estarem em {view}: {cells}',
  },
  'indicator.part-of-place': {
    en: 'Left out, since they are only part of the place that was asked for: {cells}',
    pt: 'Ficaram de fora, por serem só parte do lugar pedido: {cells}',
  },
  'indicator.preliminary': {
    en: 'From preliminary data, which usually lack some events: {cells}',
    pt: 'Com dados preliminares, em que costumam faltar eventos: {cells}',
  },
  'indicator.part-of-year': {
    en: 'With only some months of the year: {cells}',
    pt: 'Com apenas alguns meses do ano: {cells}',
  },
  'indicator.pooled': {
    en: 'Several years are added up, on both sides: {cells}. {option_by} ano tells them apart',
    pt: 'Vários anos foram somados, no numerador e no denominador: {cells}. {option_by} ano os separa',
  },
  'indicator.unpaired-events': {
    en: '{events, plural, one {# event is} other {# events are}} in no row, having no denominator: of unknown municipality, sex or age, or of a place with no population',
    pt: '{events, plural, one {# evento não está} other {# eventos não estão}} em linha alguma, por falta de denominador: de município, sexo ou idade ignorados, ou de lugar sem população',
  },
  'indicator.no-whole-place': {
    en: 'There is no {name} for the whole of that place, since the lake covers only {cells}.',
    pt: 'Não há {name} para o lugar inteiro, pois o lake cobre apenas {cells}.',
  },
  'indicator.no-whole-place-hint': {
    en: 'Give {option_by} uf, or {option_where} uf= with those states, or download the others.',
    pt: 'Informe {option_by} uf, ou {option_where} uf= com essas UFs, ou baixe as demais.',
  },
  'indicator.no-cover': {
    en: 'There is no {name}, since {view} lacks the files of {isNamed, select, true {{cells}} other {the places and years that were asked for}}, or their detail.',
    pt: 'Não há {name}, pois faltam em {view} os arquivos de {isNamed, select, true {{cells}} other {todos os lugares e anos pedidos}}, ou o detalhe deles.',
  },
  'describe.kept-text': {
    en: '{name} as published, where it could not be typed',
    pt: '{name} como foi publicado, quando não pôde ser tipado',
  },
  'search.no-words': {
    en: 'Give a word to look for, such as óbitos or companies.',
    pt: 'Informe uma palavra para procurar, como óbitos ou empresas.',
  },
  'cite.nothing-read': {
    en: 'The query reads no dataset of the lake, so there is nothing to cite.',
    pt: 'A consulta não lê nenhum conjunto do lake, e não há o que citar.',
  },
  'import.which-source': {
    en: 'more than one source has a file of this name. Give {option_source} {sources}',
    pt: 'mais de uma fonte tem um arquivo com este nome. Informe {option_source} {sources}',
  },
  'import.which-period': {
    en: 'it belongs in {dataset}, but its name does not say of when. Give {option_period}, as in {option_period} {example}',
    pt: 'é de {dataset}, mas o nome não diz de quando. Informe {option_period}, como em {option_period} {example}',
  },
  'import.which-edition': {
    en: 'its preliminary and final editions have the same name. Give {option_edition} preliminary or {option_edition} final',
    pt: 'as edições preliminar e final têm o mesmo nome. Informe {option_edition} preliminary ou {option_edition} final',
  },
  'import.differs': {
    en: 'the archive has other content as {path}. If yours is newer, give {option_replace}, which keeps both',
    pt: 'o acervo tem outro conteúdo em {path}. Se o seu for mais novo, informe {option_replace}, que guarda os dois',
  },
  'import.bad-period': {
    en: '"{period}" is neither a year nor a month such as 2025-12.',
    pt: '"{period}" não é um ano nem um mês como 2025-12.',
  },
  'import.bad-edition': {
    en: 'An edition is preliminary or final, and not "{edition}".',
    pt: 'A edição deve ser preliminary ou final, e não "{edition}".',
  },
  'import.assumed-final': {
    en: '{files} {count, plural, one {was} other {were}} filed as final, being over two years old. {option_edition} preliminary says otherwise',
    pt: '{files} {count, plural, one {foi arquivado} other {foram arquivados}} como edição final, por ter mais de dois anos. {option_edition} preliminary indica o contrário',
  },
  'import.hint': {
    en: "{names} {count, plural, one {has its publisher''s name} other {have their publishers'' names}}. \"lagoa import\" takes such files, and gives them types and ready views",
    pt: '{names} {count, plural, one {tem o nome dado pelo órgão} other {têm os nomes dados pelos órgãos}}. "lagoa import" recebe arquivos assim, e lhes dá tipos e views prontas',
  },
  'view.partial-month': {
    en: "br.{view} has the month {month}, which lacks states that the lake's previous month has: {states}",
    pt: 'br.{view} traz o mês {month}, em que faltam UFs que o mês anterior do lake tem: {states}',
  },
  'tab.not-a-date': {
    en: '{name} holds dates, and "{value}" is no day, month or year, nor a range such as 01/01/2022-31/03/2022.',
    pt: '{name} tem datas, e "{value}" não é um dia, um mês ou um ano, nem um intervalo como 01/01/2022-31/03/2022.',
  },
  'tab.no-detail': {
    en: 'The rows of {years} are not divided by {name}, so the filter would leave them out.',
    pt: 'As linhas de {years} não são divididas por {name}, e o filtro as deixaria de fora.',
  },
  'tab.no-detail-hint': {
    en: 'Keep to the other years with {option_where} ano=.',
    pt: 'Restrinja a tabela aos outros anos com {option_where} ano=.',
  },
  'tab.other-revision': {
    en: 'The rows coded in ICD-{revision} ({years}) match none of these codes',
    pt: 'As linhas codificadas na CID-{revision} ({years}) não correspondem a nenhum desses códigos',
  },
  'view.some-parts': {
    en: 'The lake has only {held, number} of the {count, number} parts of {name} for {month}, so what is counted or named from it is incomplete',
    pt: 'O lake tem só {held, number} das {count, number} partes de {name} de {month}, e o que se conta ou se nomeia a partir dele fica incompleto',
  },
  'view.earlier-month': {
    en: 'br.{view} has the month {month}, since the lake has only part of {later}',
    pt: 'br.{view} traz o mês {month}, pois o lake tem só parte de {later}',
  },
  'view.months-lacking': {
    en: 'The balance of br.{view} is incomplete, since the lake lacks {name} for {months}',
    pt: 'O saldo de br.{view} está incompleto, pois falta no lake {name} de {months}',
  },
  'view.only-corrections': {
    en: 'Before {month}, br.{view} has only the late filings and cancellations that later files brought',
    pt: 'Antes de {month}, br.{view} só tem as declarações fora do prazo e as exclusões trazidas por arquivos posteriores',
  },
  'view.several-periods': {
    en: '{table} has {count, number} periods, each of which repeats the whole stock, so this query would count it several times.',
    pt: '{table} tem {count, number} períodos, e cada um repete todo o estoque: esta consulta o contaria várias vezes.',
  },
  'view.name-the-period': {
    en: '{view, select, none {Name} other {Use {view}, which has the latest month with its codes named. Or name}} the period of each table, as in WHERE {filter}, or group by it.',
    pt: '{view, select, none {Indique} other {Use {view}, que traz o mês mais recente com os códigos traduzidos. Ou indique}} o período de cada tabela, como em WHERE {filter}, ou agrupe por ele.',
  },
  'view.no-index': {
    en: 'deflacionar needs IPCA for every month between {from} and {to}, and the lake lacks some.',
    pt: 'deflacionar precisa do IPCA de todos os meses entre {from} e {to}, e faltam alguns no lake.',
  },
  'query.before-real': {
    en: '{month} is before July 1994, when amounts were in another currency, so deflacionar cannot convert it.',
    pt: '{month} é anterior a julho de 1994, quando a moeda era outra, e deflacionar não faz essa conversão.',
  },
  'query.no-deflator': {
    en: "The lake's deflators do not reach quarter {quarter} of {year}. Get the latest with: lagoa ibge pipeline pnadc --years {year}",
    pt: 'Os deflatores do lake não chegam ao trimestre {quarter} de {year}. Baixe os mais recentes com: lagoa ibge pipeline pnadc --years {year}',
  },
  'ibge.other-workbook': {
    en: "{file} does not have the rows that IBGE's workbook of this name has.",
    pt: '{file} não tem as linhas que a planilha do IBGE com esse nome tem.',
  },
  'ibge.no-layout': {
    en: "The lines of {file} have {length, number} characters, and {hasLayouts, select, true {the archive's layouts are for {lengths}} other {the archive has no layout}}.",
    pt: 'As linhas de {file} têm {length, number} caracteres, e {hasLayouts, select, true {os layouts do acervo são para {lengths}} other {o acervo não tem nenhum layout}}.',
  },
  'ibge.no-layout-hint': {
    en: '"lagoa ibge sync pnadc" fetches the current layout and data. For an older file, import the input_*.txt that came with it.',
    pt: '"lagoa ibge sync pnadc" baixa o layout e os dados atuais. Para um arquivo antigo, importe o input_*.txt que veio com ele.',
  },
  'indicator.rule-ends': {
    en: 'The rule of {name} is known up to {year}, and the lake has later years.',
    pt: 'A regra de {name} é conhecida até {year}, e o lake tem anos posteriores.',
  },
  'indicator.rule-ends-hint': {
    en: 'Keep to the earlier years with {option_where} ano=, or upgrade Lagoa.',
    pt: 'Restrinja aos anos anteriores com {option_where} ano=, ou atualize o Lagoa.',
  },
  'indicator.years-added': {
    en: 'Several years are added up: {cells}. {option_by} ano tells them apart',
    pt: 'Vários anos estão somados: {cells}. {option_by} ano os separa',
  },
  'tab.no-replicates': {
    en: 'Figures from files with no replicate weights have no interval',
    pt: 'Os números de arquivos sem pesos replicados ficam sem intervalo',
  },
  'query.no-geometry': {
    en: 'The result has no geometry, so it is no map.',
    pt: 'O resultado não tem geometria, e portanto não é um mapa.',
  },
  'query.no-geometry-hint': {
    en: 'Select geom_wkb from a dataset of shapes, or join br.malha_municipios or br.malha_ufs.',
    pt: 'Selecione geom_wkb de um conjunto de formas, ou junte br.malha_municipios ou br.malha_ufs.',
  },
  'map.no-place': {
    en: 'A map needs a row for each municipality or state.',
    pt: 'Um mapa precisa de uma linha para cada município ou UF.',
  },
  'map.no-place-hint': {
    en: 'Divide the table by municipio or by uf.',
    pt: 'Divida a tabela por municipio ou por uf.',
  },
  'map.no-outline': {
    en: "These are in the file with no outline, since IBGE's mesh lacks them: {places}",
    pt: 'Estes ficam no arquivo sem contorno, pois faltam na malha do IBGE: {places}',
  },
  'cnpj.bad-number': {
    en: '"{number}" is no CNPJ, which has 14 characters, or 8 for the company alone.',
    pt: '"{number}" não é um CNPJ, que tem 14 caracteres, ou 8 só para a empresa.',
  },
  'cnpj.bad-check-digits': {
    en: 'The check digits of {number} are wrong, so some character was mistyped.',
    pt: 'Os dígitos verificadores de {number} não conferem: algum caractere foi digitado errado.',
  },
  'cnpj.not-found': {
    en: 'The lake has no company {number}.',
    pt: 'O lake não tem a empresa {number}.',
  },
  'cnpj.no-partners': {
    en: 'Partners are not shown, since the lake lacks rfb-cnpj/socios. {hint}',
    pt: 'Os sócios não aparecem, pois falta rfb-cnpj/socios no lake. {hint}',
  },
  'query.no-month': {
    en: 'deflacionar takes a date or a month such as 2024-12, and "{value}" is neither.',
    pt: 'deflacionar recebe uma data ou um mês como 2024-12, e "{value}" não é nenhum dos dois.',
  },
  'view.periods-added': {
    en: 'The query adds up several periods of {table}, each of which repeats the whole stock. For a stock, keep to one, or group by it',
    pt: 'A consulta soma vários períodos de {table}, e cada um repete todo o estoque. Para ter o estoque, fique com um só, ou agrupe por período',
  },
  'view.treated-elsewhere': {
    en: 'br.{view} has only the providers of {cells}, so a count by residence is too small: of any other state, it has just the few who travelled. Get the files of every state, or filter by uf_ocorrencia',
    pt: 'br.{view} só tem os estabelecimentos de {cells}, e por isso a contagem por residência fica abaixo do real: dos outros estados, só traz os poucos que viajaram. Obtenha os arquivos de todos os estados, ou filtre por uf_ocorrencia',
  },
  'view.living-elsewhere': {
    en: 'br.{view} has only the residents of {cells}, so a count by place of occurrence is too small: in any other state, it has just the few who travelled. Get the files of every state, or filter by uf',
    pt: 'br.{view} só tem os residentes de {cells}, e por isso a contagem por local de ocorrência fica abaixo do real: nos outros estados, só traz os poucos que viajaram. Obtenha os arquivos de todos os estados, ou filtre por uf',
  },
  'indicator.no-period': {
    en: 'There is no {name} for that period. The lake gives it for {periods}.',
    pt: 'Não há {name} para esse período. O lake o tem para {periods}.',
  },
  'tab.mixed-figures': {
    en: 'The rows have more than one {name}, and the figures of each are of something else, or already contain the others.',
    pt: 'As linhas têm mais de um valor de {name}, e os números de cada um medem outra coisa, ou já contêm os demais.',
  },
  'sql.treated-elsewhere': {
    en: "The query counts br.{view} by residence, but its files go by the provider's state, and the lake lacks those of {cells}. Of those states' residents it would count only the few who travelled.",
    pt: 'A consulta conta br.{view} por residência, mas os arquivos são por estado do estabelecimento, e o lake não tem os de {cells}. Dos residentes desses estados, ela só contaria os poucos que viajaram.',
  },
  'sql.living-elsewhere': {
    en: 'The query counts br.{view} by place of occurrence, but its files go by residence, and the lake lacks those of {cells}. In those states it would count only the few who travelled there.',
    pt: 'A consulta conta br.{view} por local de ocorrência, mas os arquivos são por residência, e o lake não tem os de {cells}. Nesses estados, ela só contaria os poucos que viajaram para lá.',
  },
  'sql.choose-files': {
    en: 'Download or import those files, or keep in {other} only the states that the lake has. To count just the rows of its files, filter or group by {filed} too.',
    pt: 'Baixe ou importe esses arquivos, ou deixe em {other} só os estados que o lake tem. Para contar só as linhas dos arquivos que ele tem, filtre ou agrupe também por {filed}.',
  },
  'sql.mixed': {
    en: 'The query adds up or ranks rows of {table} that differ in {names}. They do not add up: they may be a total and its parts, different things, or one thing twice.',
    pt: 'A consulta soma ou compara linhas de {table} que diferem em {names}. Elas não se somam: podem ser um total e suas partes, coisas diferentes ou a mesma coisa repetida.',
  },
  'sql.nested': {
    en: 'The query adds an account of {table} to accounts that are inside it, and so counts their values twice.',
    pt: 'A consulta soma uma conta de {table} com contas que estão dentro dela, e assim conta esses valores duas vezes.',
  },
  'sql.nested-hint': {
    en: 'An account such as 1.1 already holds 1.1.1 and the like. Choose it alone, or its parts alone, or group by {name}.',
    pt: 'Uma conta como 1.1 já inclui 1.1.1 e as demais. Escolha só ela, ou só as partes dela, ou agrupe por {name}.',
  },
  'sql.nested-unchecked': {
    en: 'Lagoa cannot tell which accounts of {table} the query adds up, so one may be inside another and count twice.',
    pt: 'O Lagoa não consegue saber quais contas de {table} a consulta soma, e uma pode estar dentro de outra e contar duas vezes.',
  },
  'sql.nested-unchecked-hint': {
    en: 'List the accounts in the query itself, with IN or WITH, and join with ON. If you are sure of them, write sum(1 * {name}).',
    pt: 'Liste as contas na própria consulta, com IN ou WITH, e junte com ON. Se tiver certeza delas, escreva sum(1 * {name}).',
  },
  'sql.group': {
    en: 'Add {list} to SELECT and to GROUP BY. A filter would leave out whole subjects, such as companies.',
    pt: 'Acrescente {list} ao SELECT e ao GROUP BY. Um filtro deixaria de fora unidades inteiras, como empresas.',
  },
  'sql.group-or-choose': {
    en: 'Add {list} to SELECT and to GROUP BY, or choose values of {names} in WHERE, with = or IN.',
    pt: 'Acrescente {list} ao SELECT e ao GROUP BY, ou escolha valores de {names} no WHERE, com = ou IN.',
  },
  'sql.mixed-named': {
    en: 'The query puts into one figure rows of {table} with more than one {name}, {why, select, periods {each of which repeats the whole stock} units {which are in different units} repeats {so the same thing counts again} other {which may not add up}}. Keep to one, or group by {name}',
    pt: 'A consulta junta em um só número linhas de {table} com mais de um valor de {name}, {why, select, periods {e cada um repete todo o estoque} units {que estão em unidades diferentes} repeats {e a mesma coisa é contada de novo} other {que talvez não se somem}}. Fique com um só, ou agrupe por {name}',
  },
  'sql.take-mean': {
    en: 'Use avg({name}) for their mean. If you do want their sum, write sum(1 * {name}).',
    pt: 'Use avg({name}) para ter a média. Se você quer mesmo a soma, escreva sum(1 * {name}).',
  },
  'tab.compounded': {
    en: '{name} is a rate of change, and rates compound, so their sum would be wrong.',
    pt: '{name} é uma taxa de variação, e taxas se acumulam por multiplicação: a soma delas estaria errada.',
  },
  'tab.compounded-hint': {
    en: "The inflation of 2024, per cent, is: SELECT deflacionar(100, '2023-12', '2024-12') - 100",
    pt: "A inflação de 2024, em %, é: SELECT deflacionar(100, '2023-12', '2024-12') - 100",
  },
  'cnpj.no-establishment': {
    en: 'The lake has the company, but not its establishment {number}',
    pt: 'O lake tem a empresa, mas não o estabelecimento {number}',
  },
  'tab.partial': {
    en: 'The lake has nothing of {cells}, so the figures would be only a part of what was asked for.',
    pt: 'O lake não tem nada de {cells}, e por isso os números seriam só uma parte do que foi pedido.',
  },
  'tab.partial-hint': {
    en: 'Get those files, ask only for the periods and states that the lake has, or show each of them apart.',
    pt: 'Baixe esses arquivos, peça só os períodos e estados que o lake tem, ou mostre cada um em separado.',
  },
  'tab.undivided': {
    en: '{name} never has the value {value}, since its codes end at {category}. Write {category}.',
    pt: '{name} nunca tem o valor {value}, pois seus códigos terminam em {category}. Escreva {category}.',
  },
  'tab.comma-or-list': {
    en: '{name} has fractions, so the comma in "{value}" could be a decimal mark or part a list. Write a fraction with a point, and a list with a space after each comma.',
    pt: '{name} tem frações, então a vírgula de "{value}" pode ser decimal ou separar uma lista. Escreva a fração com ponto, e a lista com um espaço depois de cada vírgula.',
  },
  'view.billed-later': {
    en: "The last months of {years} are incomplete: care is billed up to {months, number} months later, and the lake lacks some of the next year's first files",
    pt: 'Os últimos meses de {years} estão incompletos: o atendimento é cobrado até {months, number} meses depois, e faltam no lake alguns dos primeiros arquivos do ano seguinte',
  },
  'tab.unheld': {
    en: 'The lake has no file of {cells}, so the table has no figures for that',
    pt: 'O lake não tem arquivo de {cells}, e por isso a tabela fica sem esses números',
  },
  'tab.treated-elsewhere': {
    en: 'The lake has only the providers of {cells}, so only residents of those states are counted, less those who were treated elsewhere. For all their patients, filter by uf_ocorrencia',
    pt: 'O lake só tem os estabelecimentos de {cells}, e por isso só são contados os residentes desses estados, menos os atendidos fora deles. Para ter todos os pacientes, filtre por uf_ocorrencia',
  },
  'tab.living-elsewhere': {
    en: 'The lake has only the residents of {cells}, so a count by place of occurrence has only those states, and lacks the residents of others. To follow their residents anywhere, filter by uf',
    pt: 'O lake só tem os residentes de {cells}, e por isso a contagem por local de ocorrência só traz esses estados, sem os residentes de outros. Para ver seus residentes em qualquer lugar, filtre por uf',
  },
  'tab.stray-years': {
    en: 'The lake has no file of {years}. Those rows came in the files of other years, and are only a part.',
    pt: 'O lake não tem nenhum arquivo de {years}. Essas linhas vieram em arquivos de outros anos e são só uma parte.',
  },
})
