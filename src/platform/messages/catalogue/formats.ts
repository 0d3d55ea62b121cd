import { entries } from '../entry.js'

export const formats = entries({
  'read.value-too-long': {
    en: '{label}, line {line}, has a value of more than {megabytes} MB',
    pt: '{label}, linha {line}: há um valor com mais de {megabytes} MB',
  },
  'read.too-many-columns': {
    en: '{label} has {count} columns, and the limit is {most}',
    pt: '{label} tem {count, number} colunas, e o limite é {most, number}',
  },
  'read.mixed-encoding': {
    en: '{label} mixes UTF-8 with other bytes, so all of it was read as {encoding} and some accents are garbled',
    pt: '{label} mistura UTF-8 com outra codificação; por isso foi todo lido como {encoding}, e alguns acentos saíram trocados',
  },
  'read.not-utf8-after-all': {
    en: '{label} starts as UTF-8 but later is not, so all of it was read as {encoding}',
    pt: '{label} começa em UTF-8, mas depois deixa de ser; por isso foi todo lido como {encoding}',
  },
  'reject.wrong-width': {
    en: '{found, plural, one {# field} other {{found} fields}}, expected {expected}',
    pt: '{found, plural, one {# campo} other {# campos}} em vez de {expected}',
  },
})
