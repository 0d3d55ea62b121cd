// What the standard's checks find in a dataset, and what a file's content shows against its name.
import { entries } from '../entry.js'

export const lakeCheck = entries({
  'content.in-some-rows': {
    en: 'in {count, number} of {rows, number} rows',
    pt: 'em {count, number} de {rows, number} linhas',
  },
  'content.in-all-rows': {
    en: '{rows, plural, one {in its one row} other {in all # rows}}',
    pt: '{rows, plural, one {na única linha} other {em todas as # linhas}}',
  },
  'content.month': { en: 'month {month}', pt: 'o mês {month}' },
  'content.or-others': {
    en: '{commonest} or {others, plural, one {# other} other {# others}}',
    pt: '{commonest} ou {others, plural, one {outro valor} other {outros # valores}}',
  },
  'content.members-show': { en: 'the names of its members show {shows}', pt: 'os nomes dos itens indicam {shows}' },
  'content.column-shows': {
    en: 'its {column} shows {shows} {inRows}',
    pt: 'a coluna {column} indica {shows} {inRows}',
  },
  'content.key-differs': {
    en: "its {key} differs from the name's {inRows}",
    pt: 'a coluna {key} difere do que diz o nome {inRows}',
  },
  'content.both': { en: '{first}; {rest}', pt: '{first}; {rest}' },
  'content.other-table': {
    en: 'it has the columns of {table} ({columns})',
    pt: 'as colunas ({columns}) são as de outra tabela: {table}',
  },
  'content.unknown-table': {
    en: "it has none of its dataset's telling columns ({telling}), but {start}",
    pt: 'não tem nenhuma das colunas típicas do conjunto ({telling}), e sim {start}',
  },
  'content.misnamed': {
    en: '{file} is not what its name says: {contradiction}',
    pt: '{file} não é o que o nome diz: {contradiction}',
  },
  'content.misnamed-hint': {
    en: 'Give it its right name, or download it again. If the name is right, run the command again with {option_trustNames}.',
    pt: 'Dê a ele o nome certo ou baixe-o de novo. Se o nome estiver certo, rode o comando de novo com {option_trustNames}.',
  },
  'content.trusted': {
    en: '{file} is taken by its name, although {contradiction}',
    pt: '{file} foi aceito pelo nome, mas {contradiction}',
  },
  'check.footer-disagrees': {
    en: 'its footer has {key} {found}, and the descriptor has {expected}',
    pt: 'em {key}, o rodapé tem {found} e o descritor tem {expected}',
  },
  'check.footer-lacks': { en: 'its footer lacks {keys}', pt: 'o rodapé não tem {keys}' },
  'check.not-parquet': { en: 'it cannot be read as Parquet: {cause}', pt: 'não pode ser lido como Parquet: {cause}' },
  'check.partition-stored': {
    en: 'it stores the partition {keys} as a column too',
    pt: 'guarda a partição {keys} também como coluna',
  },
  'check.type-clash': {
    en: 'its column {name} is {type}, but {otherType} in {otherPath}, so one scan cannot read both',
    pt: 'a coluna {name} é {type} aqui e {otherType} em {otherPath}, e por isso os dois não podem ser lidos juntos',
  },
  'check.other-columns': {
    en: 'its schema differs from that of {usual} in {columns}',
    pt: 'o esquema difere do de {usual} em {columns}',
  },
  'check.other-order': {
    en: 'its schema differs from that of {usual} in the order of the columns',
    pt: 'o esquema difere do de {usual} na ordem das colunas',
  },
  'check.other-folders': {
    en: 'it holds Parquets, but the descriptor puts them in {layout}',
    pt: 'contém Parquets, mas pelo descritor eles ficam em {layout}',
  },
  'check.not-partitioned': {
    en: "it holds Parquets, but the descriptor puts them in the dataset's own folder",
    pt: 'contém Parquets, mas pelo descritor eles ficam na própria pasta do conjunto',
  },
  'check.value-characters': {
    en: 'the value of {key} may hold only ASCII letters, digits, ".", "_" and "-"',
    pt: 'o valor de {key} só pode ter letras sem acento, dígitos, ".", "_" e "-"',
  },
  'check.value-type': {
    en: '{text} is not a value of {type}, the declared type of {key}',
    pt: '{text} não é um valor de {type}, o tipo declarado de {key}',
  },
  'check.python-silent': { en: 'Python ended without an answer', pt: 'o Python terminou sem responder' },
  'check.reader-fails': {
    en: '{reader} cannot read the dataset: {cause}',
    pt: 'o {reader} não consegue ler o conjunto: {cause}',
  },
  'check.reader-retypes': {
    en: '{reader} reads the partition {key} as {found}, not {type}',
    pt: 'o {reader} lê a partição {key} como {found}, e não como {type}',
  },
  'check.rows-in': {
    en: '{read, plural, one {# row} other {# rows}} in {isWhole, select, true {all} other {{label}}} (the footers say {expected, number})',
    pt: '{read, plural, one {# linha} other {# linhas}} {isWhole, select, true {ao todo} other {em {label}}} (os rodapés dizem {expected, number})',
  },
  'check.reader-miscounts': { en: '{reader} reads {counts}', pt: 'o {reader} lê {counts}' },
  'check.no-descriptor': { en: 'the descriptor is missing', pt: 'falta o descritor' },
  'check.stray-type': {
    en: 'it gives a partition type to {key}, which is not a partition key',
    pt: 'dá um tipo de partição a {key}, que não é chave de partição',
  },
  'check.bad-descriptor': { en: 'the descriptor is not valid: {cause}', pt: 'o descritor não é válido: {cause}' },
  'check.stray-file': {
    en: 'it is neither the descriptor nor a Parquet; other files must start with a dot',
    pt: 'não é o descritor nem um Parquet; o nome dos outros arquivos deve começar com ponto',
  },
  'check.hidden-parquet': {
    en: 'it is hidden, yet readers that match **/*.parquet take it for data',
    pt: 'está oculto, mas os leitores que buscam **/*.parquet o tratam como dado',
  },
  'check.broken-link': { en: 'the link leads nowhere', pt: 'o link não leva a lugar nenhum' },
  'check.misnamed': {
    en: 'it is not named after its file key, {key}',
    pt: 'o nome não corresponde à chave do arquivo, {key}',
  },
  'check.stamped-key': {
    en: 'its file key, {key}, still has a stamp or an extension',
    pt: 'a chave do arquivo, {key}, ainda tem carimbo de data ou extensão',
  },
  'check.missing-parts': { en: 'its set of parts lacks {parts}', pt: 'a sequência de partes está sem {parts}' },
  'check.mixed-parts': {
    en: 'the files under its key come from more than one conversion',
    pt: 'os arquivos com essa chave vêm de mais de uma conversão',
  },
  'check.open-commit': {
    en: 'a change has not finished. If no writer is running, lake clean --keep-undo rolls it back',
    pt: 'uma alteração não terminou. Se nada estiver gravando, lake clean --keep-undo a reverte',
  },
})
