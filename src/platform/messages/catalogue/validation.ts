import { entries } from '../entry.js'

export const validation = entries({
  'valid.top-level': { en: 'the top level', pt: 'o nível principal' },
  'valid.mismatch': {
    en: '{where} must be {wanted}, and it is {found}',
    pt: '{where} deve ser {wanted}, mas é {found}',
  },
  'valid.empty': { en: 'empty', pt: 'um valor vazio' },
  'valid.list': { en: 'a list', pt: 'uma lista' },
  'valid.empty-list': { en: 'an empty list', pt: 'uma lista vazia' },
  'valid.filled-list': { en: 'a list of one or more', pt: 'uma lista com pelo menos um item' },
  'valid.mapping': { en: 'a mapping', pt: 'um mapa de chaves e valores' },
  'valid.text': { en: 'text', pt: 'um texto' },
  'valid.boolean': { en: 'true or false', pt: 'true ou false' },
  'valid.one-of': { en: 'one of {names}', pt: 'um destes valores: {names}' },
  'valid.number-from': {
    en: 'a {kind, select, integer {whole number} other {number}} from {min} up',
    pt: 'um {kind, select, integer {número inteiro} other {número}} a partir de {min}',
  },
  'valid.number-between': {
    en: 'a {kind, select, integer {whole number} other {number}} from {min} to {max}',
    pt: 'um {kind, select, integer {número inteiro} other {número}} de {min} a {max}',
  },
  'valid.write-text': {
    en: 'Write some text; put it in quotes if it looks like a number or a truth value.',
    pt: 'Escreva um texto, entre aspas se ele parecer um número ou um valor lógico.',
  },
  'valid.write-list': {
    en: 'Write it as [a, b], or as lines that start with "- ".',
    pt: 'Escreva como [a, b] ou em linhas que comecem com "- ".',
  },
  'valid.keys': { en: 'Its keys are {keys}.', pt: 'As chaves são {keys}.' },
  'valid.unknown-key': { en: '{where} has the unknown key {key}', pt: '{where} tem a chave desconhecida {key}' },
  'valid.lacks': { en: '{where} lacks {keys}', pt: '{where} precisa de {keys}' },
  'valid.add-one-of': { en: 'Add it, as one of {names}.', pt: 'Acrescente a chave, com um destes valores: {names}.' },
  'valid.both': { en: '{where} has both {first} and {second}', pt: '{where} tem {first} e {second} ao mesmo tempo' },
  'valid.keep-one': { en: 'Keep one of them.', pt: 'Deixe só uma das duas chaves.' },
})
