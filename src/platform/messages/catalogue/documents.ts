import { entries } from '../entry.js'

export const documents = entries({
  'json.no-header-record': {
    en: '{file} has no record {row} to be its header',
    pt: '{file} não tem o registro {row}, que seria o cabeçalho',
  },
  'json.first-list-header': {
    en: '{file}: its first list was taken for the header. If it is data, set {option_headerRow} to 0',
    pt: '{file}: a primeira lista foi usada como cabeçalho. Se ela for de dados, defina {option_headerRow} como 0',
  },
  'json.first-list-row': {
    en: '{file}: its first list was kept as a row. If it is the header, set {option_headerRow} to 1',
    pt: '{file}: a primeira lista foi mantida como linha. Se ela for o cabeçalho, defina {option_headerRow} como 1',
  },
  'json.short-lists': {
    en: '{file}: it has {columns, plural, one {# column} other {# columns}}, and lists of as few as {shortest, plural, one {# value} other {# values}} were completed with nulls',
    pt: '{file}: há {columns, plural, one {# coluna} other {# colunas}}, e as listas mais curtas (a menor tem {shortest, plural, one {# valor} other {# valores}}) foram completadas com nulos',
  },
  'json.no-records-at': { en: '{file} holds no records at {path}', pt: '{file} não tem registros em {path}' },
  'json.no-records': { en: '{file} holds no records', pt: '{file} não tem registros' },
  'json.no-records-hint': {
    en: 'Check that the request had results. {option_jsonPath} names the keys that lead to the records, as in "result.records".',
    pt: 'Confira se a requisição teve resultados. {option_jsonPath} indica as chaves que levam aos registros, como em "result.records".',
  },
  'json.one-object': { en: 'its one object was read as one row', pt: 'o único objeto foi lido como uma linha' },
  'json.carried-clash': {
    en: '{file}: the column {column} could mix a key carried from an item above the records with another key.',
    pt: '{file}: a coluna {column} poderia misturar uma chave herdada de um item acima dos registros com outra chave.',
  },
  'json.carried-clash-hint': {
    en: 'Rename that key in the file, or end {option_jsonPath} at an outer list, which keeps the inner ones as JSON text.',
    pt: 'Renomeie essa chave no arquivo ou termine {option_jsonPath} em uma lista mais externa, o que mantém as internas como texto JSON.',
  },
  'json.repeated-key': {
    en: 'an object repeats the key {key}, so each repeat has a column of its own',
    pt: 'um objeto repete a chave {key}, por isso cada repetição ganhou a sua própria coluna',
  },
  'json.other-kind': {
    en: '{found, select, object {an object} list {a list} other {a plain value}} instead of {kind, select, object {an object} list {a list} other {a plain value}}',
    pt: '{found, select, object {um objeto} list {uma lista} other {um valor simples}} em vez de {kind, select, object {um objeto} list {uma lista} other {um valor simples}}',
  },
  'json.pages': {
    en: 'each top-level object was read as one row. If they are pages of records, set {option_jsonPath} to {paths}',
    pt: 'cada objeto do primeiro nível foi lido como uma linha. Se forem páginas de registros, defina {option_jsonPath} como {paths}',
  },
  'json.no-list': {
    en: 'it has no list of records, so its one object was read as one row',
    pt: 'não há lista de registros, por isso o único objeto foi lido como uma linha',
  },
  'json.several-lists': {
    en: '{file} has several lists of records: {paths}',
    pt: '{file} tem várias listas de registros: {paths}',
  },
  'json.several-lists-hint': {
    en: 'Choose one with {option_jsonPath}, or set it to "$" to read the whole object as one row.',
    pt: 'Escolha uma com {option_jsonPath}, ou informe "$" para ler o objeto inteiro como uma linha.',
  },
  'json.chosen-list': {
    en: 'its records were taken from {path}, and {others} left out. Set {option_jsonPath} to confirm or change that',
    pt: 'os registros foram lidos de {path}, deixando de fora {others}. Use {option_jsonPath} para confirmar ou mudar isso',
  },
  'json.value-too-large': {
    en: '{file} has a JSON value of more than {limit} MB at line {line}',
    pt: '{file} tem um valor JSON de mais de {limit} MB na linha {line}',
  },
  'json.too-deep': {
    en: '{file} nests JSON more than {limit} levels deep at line {line}',
    pt: '{file} tem JSON com mais de {limit} níveis de aninhamento na linha {line}',
  },
  'json.unclosed': {
    en: '{file} is truncated: its JSON ends unclosed at line {line}',
    pt: '{file} está truncado: o JSON termina sem ser fechado, na linha {line}',
  },
  'json.invalid': {
    en: '{file} is not valid JSON: line {line}, column {column} has {found} instead of {expected, select, listEnd {"," or "]"} objectEnd {"," or a closing brace} key {a key in double quotes} colon {":"} quote {a closing quote} escapes {a string with valid escapes} digit {a digit} other {a value}}',
    pt: '{file} não é um JSON válido: na linha {line}, coluna {column}, há {found} em vez de {expected, select, listEnd {"," ou "]"} objectEnd {"," ou do fim do objeto} key {uma chave entre aspas duplas} colon {":"} quote {aspas de fechamento} escapes {um texto com escapes válidos} digit {um dígito} other {um valor}}',
  },
  'json.invalid-hint': {
    en: 'Mend that place: JSON has no comments, single quotes, decimal commas or commas before a closing bracket.',
    pt: 'Corrija esse trecho: JSON não aceita comentários, aspas simples, vírgula decimal nem vírgula antes de fechar uma lista ou um objeto.',
  },
  'json.line-too-deep': { en: 'JSON nested too deep', pt: 'JSON com aninhamento profundo demais' },
  'json.line-invalid': { en: 'invalid JSON', pt: 'JSON inválido' },
  'json.line-too-long': {
    en: '{file} has a line of more than {limit} MB',
    pt: '{file} tem uma linha de mais de {limit} MB',
  },
  'json.line-cut': {
    en: '{file} is truncated: it ends in the middle of the record at line {line}',
    pt: '{file} está truncado: termina no meio do registro da linha {line}',
  },
  'json.too-many-keys': {
    en: '{file} has more than {limit, number} different keys, which is the limit of columns',
    pt: '{file} tem mais de {limit, number} chaves diferentes, que é o limite de colunas',
  },
  'json.too-many-keys-hint': {
    en: 'If its keys are data, such as codes or dates, save it as a list of records.',
    pt: 'Se as chaves forem dados, como códigos ou datas, salve o arquivo como uma lista de registros.',
  },
  'json.changed': { en: '{file} changed while it was read', pt: '{file} mudou durante a leitura' },
  'json.changed-hint': { en: 'Run the command again.', pt: 'Rode o comando de novo.' },
  'geo.crs-hint': {
    en: 'Name the coordinate system with {option_crs}, such as "EPSG:31983".',
    pt: 'Informe o sistema de coordenadas com {option_crs}, por exemplo "EPSG:31983".',
  },
  'geo.unknown-chosen-crs': {
    en: '{file} cannot be read with {option_crs} set to the coordinate system "{name}", which cannot be converted to SIRGAS 2000',
    pt: '{file} não pode ser lido com o sistema de coordenadas "{name}", informado em {option_crs}, pois não há como convertê-lo para SIRGAS 2000',
  },
  'geo.unknown-crs': {
    en: '{file} has the coordinate system "{name}", which cannot be converted to SIRGAS 2000',
    pt: '{file} usa o sistema de coordenadas "{name}", que não pode ser convertido para SIRGAS 2000',
  },
  'geo.wkt-hint': {
    en: 'It also takes WKT, with TOWGS84 for another datum.',
    pt: 'A opção também aceita WKT, com TOWGS84 para outro datum.',
  },
  'geo.several-positions': { en: 'a point with several positions', pt: 'um ponto com várias posições' },
  'geo.no-shell': { en: 'a polygon with holes and no shell', pt: 'um polígono com buracos e sem contorno externo' },
  'geo.not-a-number': { en: 'a coordinate that is not a number', pt: 'uma coordenada que não é um número' },
  'geo.geometry-too-large': { en: 'a geometry of more than {limit} MB', pt: 'uma geometria de mais de {limit} MB' },
  'geo.features-missing': {
    en: '{file} says that it holds {returned, plural, one {# feature} other {# features}}, but it holds {held, number}',
    pt: '{file} diz ter {returned, plural, one {# feição} other {# feições}}, mas tem {held, number}',
  },
  'geo.page-with-more': {
    en: '{file} is one page of several: it holds {held, plural, one {# feature} other {# features}} and points to more. The dataset is whole only with all the pages',
    pt: '{file} é uma página entre várias: tem {held, plural, one {# feição} other {# feições}} e aponta para outras. O conjunto só fica completo com todas as páginas',
  },
  'geo.page-of-matched': {
    en: '{file} is one page of several: it holds {held, number} of the {matched, number} features that matched. The dataset is whole only with all the pages',
    pt: '{file} é uma página entre várias: tem {held, number} das {matched, number} feições encontradas. O conjunto só fica completo com todas as páginas',
  },
  'geo.measures': {
    en: '{file}: the measures (M) of {geometries, plural, one {# geometry} other {# geometries}} were left out, because GeoParquet has no place for them',
    pt: '{file}: as medidas (M) de {geometries, plural, one {# geometria} other {# geometrias}} ficaram de fora, pois o GeoParquet não tem onde guardá-las',
  },
  'geo.too-many-properties': {
    en: '{file} has more than {limit, number} different properties',
    pt: '{file} tem mais de {limit, number} propriedades diferentes',
  },
  'geojson.wrong-coordinates': {
    en: 'coordinates that do not fit the type of their geometry',
    pt: 'coordenadas incompatíveis com o tipo da geometria',
  },
  'geojson.not-an-object': { en: 'a geometry that is not an object', pt: 'uma geometria que não é um objeto' },
  'geojson.unknown-type': {
    en: 'a geometry of the unknown type {type}',
    pt: 'uma geometria do tipo desconhecido {type}',
  },
  'geojson.no-type': { en: 'a geometry of no type', pt: 'uma geometria sem tipo' },
  'geojson.no-features': {
    en: '{file} holds no GeoJSON feature: it starts {start}',
    pt: '{file} não tem nenhuma feição GeoJSON: começa com {start}',
  },
  'geojson.not-a-feature': { en: 'a value that is not a GeoJSON feature', pt: 'um valor que não é uma feição GeoJSON' },
  'gml.too-deep': {
    en: '{file} nests XML more than {limit} levels deep',
    pt: '{file} tem XML com mais de {limit} níveis de aninhamento',
  },
  'gml.stray-content': {
    en: '{file} is XML, but its content is not in featureMember or member elements',
    pt: '{file} é XML, mas o conteúdo não está em elementos featureMember ou member',
  },
  'gml.stray-content-hint': {
    en: 'Of XML, only GML feature collections and WFS replies are read.',
    pt: 'Em XML, só são lidas coleções de feições GML e respostas de WFS.',
  },
  'gml.server-error': {
    en: "{file} holds the server's report of an error: {words}",
    pt: '{file} contém um erro relatado pelo servidor: {words}',
  },
  'gml.server-error-hint': {
    en: 'Mend the request, and save the reply again.',
    pt: 'Corrija a requisição e salve a resposta de novo.',
  },
  'gml.truncated': {
    en: '{file} is truncated: its XML ends unclosed at line {line}, column {column}',
    pt: '{file} está truncado: o XML termina sem ser fechado, na linha {line}, coluna {column}',
  },
  'gml.malformed': {
    en: '{file} is not well-formed XML: line {line}, column {column}: {cause}',
    pt: '{file} não é um XML bem formado: linha {line}, coluna {column}: {cause}',
  },
  'gml.unbound-prefix': { en: 'the undeclared prefix {prefix}', pt: 'o prefixo {prefix} não foi declarado' },
  'gml.bad-entity': {
    en: 'an undefined entity, or an & that should be &amp;',
    pt: 'uma entidade não definida, ou um & que deveria ser &amp;',
  },
  'gml.bad-close-tag': { en: 'an unexpected closing tag', pt: 'uma tag de fechamento inesperada' },
  'gml.bad-character': { en: 'a character that is not allowed there', pt: 'um caractere não permitido nesse lugar' },
  'gml.feature-too-large': {
    en: '{file} has a feature of more than {limit} MB',
    pt: '{file} tem uma feição de mais de {limit} MB',
  },
  'gml.mixed-systems': {
    en: 'a geometry whose parts have different coordinate systems',
    pt: 'uma geometria cujas partes usam sistemas de coordenadas diferentes',
  },
  'gml.linked-geometry': { en: 'a link in place of a geometry', pt: 'um link no lugar de uma geometria' },
  'gml.long-position': { en: 'a position of {count, number} numbers', pt: 'uma posição com {count, number} números' },
  'gml.cut-position': {
    en: 'a list of coordinates that ends inside a position',
    pt: 'uma lista de coordenadas que termina no meio de uma posição',
  },
  'gml.not-coordinates': { en: 'a gml:{name} in place of coordinates', pt: 'um gml:{name} no lugar das coordenadas' },
  'gml.not-straight': {
    en: 'a gml:{name}, which is not converted: only geometries of straight lines are',
    pt: 'um gml:{name}, que não é convertido: só geometrias de linhas retas são',
  },
  'gml.exteriors': {
    en: 'a polygon without exactly one exterior',
    pt: 'um polígono que não tem exatamente um contorno externo',
  },
  'gml.mixed-parts': { en: 'a gml:{name} with parts of another kind', pt: 'um gml:{name} com partes de outro tipo' },
  'gml.linked-feature': { en: 'a link in place of a feature', pt: 'um link no lugar de uma feição' },
  'geo.not-degrees': {
    en: '{file} names no coordinate system, and coordinates such as {x} {y} are not degrees',
    pt: '{file} não indica o sistema de coordenadas, e coordenadas como {x} {y} não estão em graus',
  },
  'geo.outside': { en: 'coordinates outside {name}', pt: 'coordenadas fora dos limites de {name}' },
  'geo.mostly-outside': {
    en: '{file}: the coordinates of {outside, number} of {all, plural, one {# geometry} other {# geometries}} do not fit {name}',
    pt: '{file}: as coordenadas de {outside, number} de {all, plural, one {# geometria} other {# geometrias}} não são compatíveis com {name}',
  },
  'geo.assumed-crs': {
    en: '{file} names no coordinate system, and was taken as EPSG:4674: if it is another, set {option_crs}',
    pt: '{file} não indica o sistema de coordenadas e foi lido como EPSG:4674: se for outro, informe-o em {option_crs}',
  },
  'geo.guessed-datum': {
    en: '{file} names no datum, and was taken as SIRGAS 2000 by its ellipsoid: if it is another, set {option_crs}',
    pt: '{file} não indica o datum e, pelo elipsoide, foi lido como SIRGAS 2000: se for outro, informe-o em {option_crs}',
  },
  'geo.overridden-crs': {
    en: '{file} names {declared}, and was read as {name}, as {option_crs} says',
    pt: '{file} indica {declared}, mas foi lido como {name}, conforme {option_crs}',
  },
  'geo.swapped-axes': {
    en: '{file} lies in the South Atlantic or Antarctica, and would lie in Brazil with its axes swapped: if so, set {option_crs} to a name such as {name}',
    pt: '{file} cai no Atlântico Sul ou na Antártida, e cairia no Brasil com os eixos trocados: se for o caso, informe em {option_crs} um nome como {name}',
  },
  'geo.looks-like-degrees': {
    en: '{file} was read as {name}, but its coordinates look like degrees: if they are, set {option_crs}',
    pt: '{file} foi lido como {name}, mas as coordenadas parecem estar em graus: se estiverem, informe o sistema em {option_crs}',
  },
  'shapefile.no-dbf-header': {
    en: '{file} does not start with a DBF header',
    pt: '{file} não começa com um cabeçalho de DBF',
  },
  'shapefile.cut-characters': {
    en: '{file}: {cuts, plural, one {# value ends} other {# values end}} in part of a character, which was left out',
    pt: '{file}: {cuts, plural, one {# valor termina} other {# valores terminam}} em um caractere incompleto, que foi descartado',
  },
  'shapefile.repeated-file': {
    en: '{file} holds two files named {name}',
    pt: '{file} contém dois arquivos chamados {name}',
  },
  'shapefile.repeated-file-hint': {
    en: 'Unpack it, and give each layer its own name.',
    pt: 'Descompacte-o e dê um nome diferente a cada camada.',
  },
  'shapefile.no-header': {
    en: '{file} does not start with a Shapefile header',
    pt: '{file} não começa com um cabeçalho de Shapefile',
  },
  'shapefile.cut-header': { en: '{file} ends inside its header', pt: '{file} termina no meio do cabeçalho' },
  'shapefile.cut-record': {
    en: '{file} has {size, number} bytes, but a record ends at {end, number}',
    pt: '{file} tem {size, number} bytes, mas um registro termina no byte {end, number}',
  },
  'shapefile.cut': {
    en: '{file} has {size, number} of its {declared, number} bytes',
    pt: '{file} tem só {size, number} dos seus {declared, number} bytes',
  },
  'shapefile.shape-too-large': {
    en: '{file}: shape {shape} has more than {limit} MB',
    pt: '{file}: a geometria {shape} tem mais de {limit} MB',
  },
  'shapefile.not-as-indexed': {
    en: '{file}: shape {shape} is not where its .shx says',
    pt: '{file}: a geometria {shape} não está onde o .shx indica',
  },
  'shapefile.out-of-place': {
    en: '{file}: shape {shape} is out of place, and there is no .shx to find it by',
    pt: '{file}: a geometria {shape} está fora do lugar, e não há um .shx para localizá-la',
  },
  'shapefile.short-shape': {
    en: 'a shape that is shorter than it declares',
    pt: 'uma geometria mais curta do que declara',
  },
  'shapefile.multipatch': { en: 'a MultiPatch, which is not converted', pt: 'um MultiPatch, que não é convertido' },
  'shapefile.unknown-type': { en: 'the unknown shape type {type}', pt: 'uma geometria do tipo desconhecido {type}' },
  'shapefile.stray-points': {
    en: 'a shape with points outside its parts',
    pt: 'uma geometria com pontos fora das suas partes',
  },
  'shapefile.disordered-parts': {
    en: 'a shape whose parts are out of order',
    pt: 'uma geometria com as partes fora de ordem',
  },
  'shapefile.no-dbf': {
    en: '{file} has no .dbf beside it, so its attributes are missing',
    pt: '{file} está sem o .dbf ao lado, por isso faltam os atributos',
  },
  'shapefile.no-dbf-hint': {
    en: 'Keep the .shp, .dbf, .shx, .prj and .cpg files of a Shapefile together, under one name.',
    pt: 'Mantenha juntos, e com o mesmo nome, os arquivos .shp, .dbf, .shx, .prj e .cpg do Shapefile.',
  },
  'shapefile.counts-differ': {
    en: '{file} has {shapes, plural, one {# shape} other {# shapes}}, but its .dbf has {records, plural, one {# record} other {# records}}',
    pt: '{file} tem {shapes, plural, one {# geometria} other {# geometrias}}, mas o .dbf tem {records, plural, one {# registro} other {# registros}}',
  },
})
