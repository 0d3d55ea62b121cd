const OBJECT = String.raw`\{\s*("[^\n]*?"\s*:|\}\s*([,\]{]|$))`
const SCALAR = String.raw`("([^"\\\n]|\\.)*"|[-\d][-+.\deE]*|null|true|false)`
// A title such as `[2024] Vendas` and a header such as `[id];[nome]` are not JSON.
const LIST = String.raw`(\[\s*)+(${OBJECT}|${SCALAR}\s*,|(${SCALAR}\s*)?\]\s*([,\][]|$))`
const JSON_START = new RegExp(String.raw`^\s*(${OBJECT}|${LIST})`)

/** By its first bytes or, where those are damaged or say too little, by its name. A saved web page is not. */
export function looksLikeJson(head: Buffer, name: string): boolean {
  const text = head.toString('latin1')
  return JSON_START.test(text) || (/\.(jsonl?|ndjson)$/i.test(name) && !/^\s*</.test(text))
}
