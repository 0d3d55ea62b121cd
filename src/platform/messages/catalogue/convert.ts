import { entries } from '../entry.js'

export const convert = entries({
  'reject.invalid': {
    en: 'not a valid {type}',
    pt: 'não é um {type} válido',
  },
  'reject.invalid-as': {
    en: 'not a valid {type} as {format}',
    pt: 'não é um {type} válido no formato {format}',
  },
  'reject.invalid-with-mark': {
    en: 'not a valid {type} with "{mark}" as the decimal mark',
    pt: 'não é um {type} válido com decimais após "{mark}"',
  },
  'reject.more-decimals': {
    en: 'more decimals than {type} holds',
    pt: 'tem mais casas decimais do que cabem em {type}',
  },
  'reject.more-decimals-by-mark': {
    en: 'more decimals than {type} holds, with "{mark}" as the decimal mark',
    pt: 'tem mais casas decimais do que cabem em {type}, com decimais após "{mark}"',
  },
  'reject.out-of-range': {
    en: 'outside the range of {type}',
    pt: 'está fora do intervalo de {type}',
  },
  'reject.inexact-double': {
    en: 'not a number that a double holds exactly',
    pt: 'não é um número que o tipo double guarde com exatidão',
  },
  'reject.other-partition': {
    en: "differs from the partition's {partition}",
    pt: 'difere do valor da partição, {partition}',
  },
  'reject.unnamed-column': {
    en: 'in a column with no name',
    pt: 'está em uma coluna sem nome',
  },
  'convert.unstored-column': {
    en: '{label}: the column {name} is not stored, yet it has {failed, plural, one {# value} other {# values}} ({shown}: {reason})',
    pt: '{label}: a coluna {name} não é gravada, mas tem {failed, plural, one {# valor} other {# valores}} ({shown}: {reason})',
  },
  'convert.lossy-column': {
    en: '{label}: the column {name} lost {share, number, ::.0}% of {values, plural, one {# value} other {# values}} ({shown}: {reason})',
    pt: '{label}: a coluna {name} perdeu {share, number, ::.0}% de {values, plural, one {# valor} other {# valores}} ({shown}: {reason})',
  },
  'convert.rejected-rows': {
    en: '{label}: {rejected, plural, one {# row} other {# rows}} rejected (line {line} has {reason})',
    pt: '{label}: {rejected, plural, one {# linha rejeitada} other {# linhas rejeitadas}} (a linha {line} tem {reason})',
  },
  'convert.no-good-row': {
    en: '{label} has no row of the expected shape: line {line} has {reason}',
    pt: '{label} não tem nenhuma linha no formato esperado: a linha {line} tem {reason}',
  },
  'convert.no-good-row-hint': {
    en: 'Check its separator, and that the file belongs to this dataset.',
    pt: 'Confira o separador e se o arquivo pertence a este conjunto de dados.',
  },
  'convert.stray-quotes': {
    en: '{label}: {count, plural, one {# stray quote} other {# stray quotes}} tolerated, the first at line {line}. If all its quotes are text, ingest it with {option_quoting} "none"',
    pt: '{label}: {count, plural, one {# caso tolerado} other {# casos tolerados}} de aspas soltas, a partir da linha {line}. Se todas as aspas fizerem parte do texto, importe-o com {option_quoting} "none"',
  },
  'convert.unknown-header': {
    en: '{label} has the unknown header {headers} and lacks the column {missing}: one may be the other, renamed',
    pt: '{label} traz {headers}, que o contrato não conhece, e não traz {missing}: pode ser a mesma coluna com outro nome',
  },
  'convert.assumed-mark': {
    en: '{label}: "{value}" in the column {name} was read with "{mark}" as the decimal mark, which its first rows do not prove: declare {option_decimalMark}',
    pt: '{label}: "{value}", na coluna {name}, foi lido com "{mark}" como separador decimal, o que as primeiras linhas não comprovam: informe {option_decimalMark}',
  },
  'convert.changed-while-read': {
    en: '{label} has a column {name} that was not there when its header was first read',
    pt: '{label} tem a coluna {name}, que não existia na primeira leitura do cabeçalho',
  },
  'convert.changed-while-read-hint': {
    en: 'Run the command again.',
    pt: 'Rode o comando de novo.',
  },
  'convert.no-partition-column': {
    en: '{label} has no column {name} to partition by',
    pt: '{label} não tem a coluna {name}, usada para particionar',
  },
  'convert.only-keys': {
    en: '{label} has no column to store beside its partition keys',
    pt: '{label} não tem nenhuma coluna para gravar além das chaves de partição',
  },
  'convert.long-token': {
    en: 'The token "{token}" is longer than {most} bytes',
    pt: 'A marca "{token}" tem mais de {most} bytes',
  },
  'verdict.failed': {
    en: '{file} fails the quality gate: {causes}',
    pt: '{file} não passa nas regras de qualidade: {causes}',
  },
  'verdict.both': {
    en: '{first}; {rest}',
    pt: '{first}; {rest}',
  },
  'verdict.failed-hint': {
    en: 'Correct the data, or give the rule another action.',
    pt: 'Corrija os dados ou escolha outra ação para a regra.',
  },
  'verdict.rows-rejected': {
    en: '{count, plural, one {# row} other {# rows}} rejected by the rule {rule} on {columns} ({first})',
    pt: '{count, plural, one {# linha rejeitada} other {# linhas rejeitadas}} pela regra {rule} em {columns} ({first})',
  },
  'verdict.rows-break': {
    en: '{count, plural, one {# row breaks} other {# rows break}} the rule {rule} on {columns} ({first})',
    pt: '{count, plural, one {# linha viola} other {# linhas violam}} a regra {rule} em {columns} ({first})',
  },
  'verdict.too-few-rows': {
    en: 'the rule row_count asks for at least {min, plural, one {# row} other {# rows}}, and it gives {rows, number}',
    pt: 'a regra row_count exige pelo menos {min, plural, one {# linha} other {# linhas}}, e o arquivo tem {rows, number}',
  },
  'verdict.too-many-rows': {
    en: 'the rule row_count asks for at most {max, plural, one {# row} other {# rows}}, and it gives {rows, number}',
    pt: 'a regra row_count admite no máximo {max, plural, one {# linha} other {# linhas}}, e o arquivo tem {rows, number}',
  },
  'verdict.failed-casts': {
    en: 'the rule failed_casts allows {allowed, number}%, and the column {name} lost {failed, number} of {values, plural, one {# value} other {# values}} ({share, number}%)',
    pt: 'a regra failed_casts admite {allowed, number}%, e a coluna {name} perdeu {failed, number} de {values, plural, one {# valor} other {# valores}} ({share, number}%)',
  },
  'verdict.line': {
    en: 'line {line}',
    pt: 'linha {line}',
  },
  'verdict.line-of': {
    en: 'line {line} of {label}',
    pt: 'linha {line} de {label}',
  },
  'verdict.value': {
    en: '{value} {reason}',
    pt: '{value} {reason}',
  },
  'verdict.repeats': {
    en: 'repeats {origin}',
    pt: 'repete {origin}',
  },
  'verdict.failed-cast': {
    en: 'is {reason}',
    pt: '{reason}',
  },
  'verdict.unchecked': {
    en: '{label} lacks {count, plural, one {the column} other {the columns}} {columns}, so the quality gate has nothing to check there ({rules})',
    pt: '{label} não tem {count, plural, one {a coluna} other {as colunas}} {columns}, e por isso as regras de qualidade não têm o que conferir ({rules})',
  },
  'verdict.name-or-allow': {
    en: 'If the column has another header there, correct the file, or give that as the "header" of the column in {option_schema}. If the file never had it, add missing_in: [{name}] to each of those rules.',
    pt: 'Se a coluna tem outro cabeçalho nesse arquivo, corrija-o ou informe esse cabeçalho como "header" da coluna em {option_schema}. Se o arquivo nunca a teve, acrescente missing_in: [{name}] a cada uma dessas regras.',
  },
  'verdict.no-column': {
    en: 'the file lacks the column',
    pt: 'o arquivo não tem a coluna',
  },
  'verdict.no-value': {
    en: 'there is no value',
    pt: 'não há valor',
  },
  'verdict.too-many-keys': {
    en: 'The keys of a unique rule pass 2 GB, which is the most that it can compare',
    pt: 'As chaves de uma regra unique passam de 2 GB, o máximo que ela consegue comparar',
  },
  'verdict.too-many-keys-hint': {
    en: 'Use a shorter key, or look for repeats afterwards with lagoa query.',
    pt: 'Use uma chave mais curta ou procure as repetições depois, com lagoa query.',
  },
  'verdict.broken-rule': {
    en: '{file}: {cause}',
    pt: '{file}: {cause}',
  },
  'reject.by-rule': {
    en: '{rule}: {fault}',
    pt: '{rule}: {fault}',
  },
})
