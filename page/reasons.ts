// The library speaks English. These are its commonest reasons in Portuguese; any other is shown as it came.
import { IS_PORTUGUESE } from './language.js'

const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/^text$/, 'texto'],
  [/^whole numbers$/, 'números inteiros'],
  [/^amounts, kept exact$/, 'valores monetários, mantidos exatos'],
  [/^amounts, kept exact, without the (\S+)$/, 'valores monetários, mantidos exatos, sem o $1'],
  [/^whole numbers, without the (\S+)$/, 'números inteiros, sem o $1'],
  [/^numbers with fractions$/, 'números com casas decimais'],
  [/^numbers with fractions, without the (\S+)$/, 'números com casas decimais, sem o $1'],
  [/^numbers, some with an exponent$/, 'números, alguns com expoente'],
  [/^numbers with more digits than a DOUBLE keeps$/, 'números com mais dígitos do que um DOUBLE guarda'],
  [/^dates as (.+)$/, 'datas no formato $1'],
  [/^dates$/, 'datas'],
  [/^timestamps as (.+)$/, 'data e hora no formato $1'],
  [/^timestamps$/, 'data e hora'],
  [/^timestamps with a zone, stored in UTC$/, 'data e hora com fuso, guardadas em UTC'],
  [/^yes and no$/, 'sim e não'],
  [/^the file declares it$/, 'a fonte declara este tipo'],
  [/^the file declares these digits as text$/, 'a fonte declara estes dígitos como texto'],
  [/^it has no values$/, 'não tem valores'],
  [/^it holds IBGE municipality codes$/, 'contém códigos de município do IBGE'],
  [/^its name says that it holds codes(.*)$/, 'o nome indica que contém códigos$1'],
  [/^its digits are too many for an integer$/, 'tem dígitos demais para um inteiro'],
  [/^(".*") would lose its start as a number$/s, '$1 perderia o começo se virasse número'],
  [/^mostly numbers, but (".*") is not written as they are$/s, 'quase tudo é número, mas $1 não'],
  [/^mostly dates, but (".*") is not written as they are$/s, 'quase tudo é data, mas $1 não'],
  [/^not a valid (\S+)$/, 'não é um $1 válido'],
  [/^not a valid (\S+) with (".") as the decimal mark$/, 'não é um $1 válido com $2 como separador decimal'],
  [/^not a valid (\S+) as (.+)$/, 'não é um $1 válido no formato $2'],
]

export function inOwnLanguage(reason: string): string {
  const phrase = IS_PORTUGUESE ? PHRASES.find(([pattern]) => pattern.test(reason)) : undefined
  return phrase ? reason.replace(...phrase) : reason
}
