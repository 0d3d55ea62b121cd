import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { decodeSmallText } from '../../lib/platform/text.js'

const TEXT = 'posição;“preço” €\r\n'

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['windows-1252', false],
])('a small text in %s, with a mark: %s', (encoding, addBOM) => {
  expect(decodeSmallText(iconv.encode(TEXT, encoding, { addBOM }))).toBe(TEXT)
})
