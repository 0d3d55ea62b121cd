import { entries } from '../entry.js'

export const schema = entries({
  'schema.no-columns': { en: 'There is no list of columns in {label}.', pt: '{label}: falta a lista de colunas.' },
  'schema.no-columns-hint': {
    en: '`lagoa schema infer --json` prints one to start from.',
    pt: '`lagoa schema infer --json` gera uma que serve de ponto de partida.',
  },
  'schema.faulty': {
    en: 'In {label}, the column {column} has a mistake: {mistake}.',
    pt: '{label}: há um erro na coluna {column}: {mistake}.',
  },
  'schema.a-name': { en: 'text with a letter or a digit', pt: 'um texto com alguma letra ou dígito' },
  'schema.a-stored-type': { en: 'a column type of the lake', pt: 'um tipo de coluna do lake' },
  'schema.bad-digits': {
    en: '{where} has a scale greater than its precision, or a precision outside 1 to {most}',
    pt: '{where} tem escala maior que a precisão, ou precisão fora da faixa de 1 a {most}',
  },
  'schema.same-name': {
    en: '{where} has the name {name}, as an earlier one does',
    pt: '{where} se chama {name}, como uma coluna anterior',
  },
  'schema.rename': {
    en: 'Give it another name, and its header under "header".',
    pt: 'Dê outro nome a ela e informe o cabeçalho em "header".',
  },
  'schema.about-name': { en: "The column's name, or its header.", pt: 'O nome da coluna ou o cabeçalho dela.' },
  'schema.about-type': {
    en: 'Its type, such as TEXT, BIGINT, DATE or decimal(12,2).',
    pt: 'O tipo da coluna, como TEXT, BIGINT, DATE ou decimal(12,2).',
  },
  'schema.about-columns': {
    en: 'A list of columns, each with a name and a target_type.',
    pt: 'Uma lista de colunas, cada uma com name e target_type.',
  },
  'contract.faulty': { en: 'The contract {id} has {fault}', pt: 'O contrato {id} tem {fault}' },
  'contract.faulty-column': {
    en: 'The contract {id} has, for {column}, {fault}',
    pt: 'O contrato {id} tem, para {column}, {fault}',
  },
  'contract.nameless-field': { en: 'a field without a name', pt: 'um campo sem nome' },
  'contract.field-twice': { en: 'the field {name} twice', pt: 'o campo {name} duas vezes' },
  'contract.unknown-type': { en: 'the unknown type {type}', pt: 'o tipo desconhecido {type}' },
  'contract.types': {
    en: 'Use text, binary, boolean, int8 to int64, uint8 to uint64, float, double, decimal(p,s), date, time, timestamp or timestamptz.',
    pt: 'Use text, binary, boolean, int8 a int64, uint8 a uint64, float, double, decimal(p,s), date, time, timestamp ou timestamptz.',
  },
  'contract.bad-format': {
    en: 'the format {format}, which is not that of a {type}',
    pt: 'o formato {format}, que não serve para o tipo {type}',
  },
  'contract.format-not-text': {
    en: 'a format that is neither a string nor a list of strings',
    pt: 'um format que não é texto nem lista de textos',
  },
  'contract.format-parts': {
    en: 'The parts are YYYY or YY, MM or MMM, DD, HH, mm and ss, as in DD/MM/YYYY HH:mm:ss.',
    pt: 'As partes são YYYY ou YY, MM ou MMM, DD, HH, mm e ss, como em DD/MM/YYYY HH:mm:ss.',
  },
  'contract.bad-pad': { en: 'a padTo outside 1 to 255', pt: 'um padTo fora da faixa de 1 a 255' },
  'contract.bad-tokens': {
    en: 'tokens that are not a list of strings',
    pt: 'trueTokens ou falseTokens que não são uma lista de textos',
  },
  'contract.bad-null-tokens': {
    en: 'nullTokens that are not a list of strings',
    pt: 'nullTokens que não são uma lista de textos',
  },
  'contract.true-and-false': {
    en: '{token} as both true and false',
    pt: '{token} como verdadeiro e falso ao mesmo tempo',
  },
  'contract.bad-mark': { en: 'a decimalMark that is neither "," nor "."', pt: 'um decimalMark que não é "," nem "."' },
  'contract.either-mark': {
    en: 'the decimalMark "either", which only a decimal without thousands can take',
    pt: 'o decimalMark "either", que só vale para um decimal sem thousands',
  },
  'contract.lacks-required': {
    en: '{label} lacks the required column {required}; its header starts {found}',
    pt: '{label} não tem a coluna obrigatória {required}; o cabeçalho começa com {found}',
  },
  'contract.nothing-known': {
    en: '{label} has none of the expected columns; its header starts {found}',
    pt: '{label} não tem nenhuma das colunas esperadas; o cabeçalho começa com {found}',
  },
  'contract.check-file': {
    en: 'Check that the file belongs to this dataset and that it has its header.',
    pt: 'Confira se o arquivo é deste conjunto de dados e se tem cabeçalho.',
  },
  'rule.about-column': { en: 'The name or the header of a column.', pt: 'O nome ou o cabeçalho de uma coluna.' },
  'rule.about-bound': {
    en: 'Included. A number with a point as its decimal mark, YYYY-MM-DD or YYYY-MM-DD HH:mm:ss.',
    pt: 'O limite, inclusive: um número com ponto decimal, AAAA-MM-DD ou AAAA-MM-DD HH:mm:ss.',
  },
  'rule.about-count': { en: 'A number of rows.', pt: 'Um número de linhas.' },
  'rule.about-key': { en: 'The list of columns that make the key.', pt: 'A lista das colunas que formam a chave.' },
  'rule.about-missing-in': {
    en: 'The names of the files that may lack the column, in which * stands for any text.',
    pt: 'Os nomes dos arquivos que podem não ter a coluna, nos quais * vale por qualquer texto.',
  },
  'rule.or-declare': {
    en: '{choices} If these files lack the column, or have it under another header, declare it in {option_schema}.',
    pt: '{choices} Se estes arquivos não têm a coluna, ou a têm com outro cabeçalho, declare-a em {option_schema}.',
  },
  'rule.about-pattern': {
    en: 'A regular expression that the whole value must match.',
    pt: 'Uma expressão regular com que o valor inteiro deve casar.',
  },
  'rule.about-values': { en: 'The list of values that pass.', pt: 'A lista dos valores aceitos.' },
  'rule.about-share': { en: 'A share from 0 to 1.', pt: 'Uma proporção de 0 a 1.' },
  'rule.write-share': { en: 'Write 5% as 0.05.', pt: 'Escreva 5% como 0.05.' },
  'rule.a-bound': { en: 'a number or a date', pt: 'um número ou uma data' },
  'rule.a-value': { en: 'text, a number or a truth value', pt: 'um texto, um número ou um valor lógico' },
  'rule.nulls-pass': {
    en: 'Nulls always pass; the rule not_null refuses them.',
    pt: 'Os nulos sempre passam; para recusá-los, use a regra not_null.',
  },
  'rule.bad-pattern': {
    en: '{where} is not a regular expression: {cause}',
    pt: '{where} não é uma expressão regular: {cause}',
  },
  'rule.pattern-syntax': {
    en: "Use JavaScript's syntax, without slashes.",
    pt: 'Use a sintaxe do JavaScript, sem as barras.',
  },
  'rule.min-over-max': { en: '{where} is greater than max', pt: '{where} é maior que max' },
  'rule.below': { en: 'is below {min}', pt: 'está abaixo de {min}' },
  'rule.above': { en: 'is above {max}', pt: 'está acima de {max}' },
  'rule.not-number': { en: 'is not a number', pt: 'não é um número' },
  'rule.no-match': { en: 'does not match {pattern}', pt: 'não segue o padrão {pattern}' },
  'rule.not-allowed': { en: 'is not an allowed value', pt: 'não é um valor permitido' },
  'rule.bad-document': { en: 'is not a valid {document}', pt: 'não é um {document} válido' },
  'rule.swap': { en: 'Swap them.', pt: 'Troque um pelo outro.' },
  'rule.no-column': { en: 'there is no column {name}', pt: 'não existe a coluna {name}' },
  'rule.too-many-digits': {
    en: '{given} has more digits than a JavaScript number keeps',
    pt: '{given} tem mais dígitos do que cabem em um número do JavaScript',
  },
  'rule.give-string': { en: 'Give it as a string.', pt: 'Informe o valor como texto.' },
  'rule.misfit': {
    en: '{given} does not fit the column {name}, which is {type}',
    pt: '{given} não cabe na coluna {name}, que é do tipo {type}',
  },
  'rule.thousands': {
    en: 'the point of {given} could mark thousands or a fraction',
    pt: 'o ponto de {given} pode separar milhar ou decimais',
  },
  'rule.unmistakable': { en: 'Write {whole} or {fraction}.', pt: 'Escreva {whole} ou {fraction}.' },
  'rule.spelling': {
    en: '{type, select, date {Write it as YYYY-MM-DD.} time {Write it as HH:mm:ss.} timestamp {Write it as YYYY-MM-DD or YYYY-MM-DD HH:mm:ss.} timestamptz {Write it as YYYY-MM-DD or YYYY-MM-DD HH:mm:ss, in local time or with a zone such as -03:00.} boolean {Write true or false.} other {Use a point as the decimal mark, and no more digits than the type has.}}',
    pt: '{type, select, date {Escreva como AAAA-MM-DD.} time {Escreva como HH:mm:ss.} timestamp {Escreva como AAAA-MM-DD ou AAAA-MM-DD HH:mm:ss.} timestamptz {Escreva como AAAA-MM-DD ou AAAA-MM-DD HH:mm:ss, na hora local ou com um fuso como -03:00.} boolean {Escreva true ou false.} other {Use ponto como separador decimal e não passe do número de dígitos do tipo.}}',
  },
  'rule.wrong-type': {
    en: 'the rule {rule} needs {wanted, select, ordered {numbers or dates} codes {text or whole numbers} other {values that can be written out}}, and the column {name} is {type}',
    pt: 'a regra {rule} exige {wanted, select, ordered {números ou datas} codes {texto ou números inteiros} other {valores que possam ser escritos}}, e a coluna {name} é do tipo {type}',
  },
  'rule.retype': {
    en: 'Give the column another type, or use another rule.',
    pt: 'Mude o tipo da coluna ou use outra regra.',
  },
})
