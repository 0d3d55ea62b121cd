// JSON values that keep what JSON.parse loses: a number's digits, the order of keys, and keys that repeat.

export class JsonNumber {
  readonly kind = 'number'

  constructor(readonly text: string) {}
}

export class JsonObject {
  readonly keys: string[] = []
  readonly values: JsonValue[] = []

  add(key: string, value: JsonValue): void {
    this.keys.push(key)
    this.values.push(value)
  }

  /** The first value under this key. */
  get(key: string): JsonValue | undefined {
    return this.values[this.keys.indexOf(key)]
  }
}

/** The keys of an item above a record, which the record is given beside its own. */
export class CarriedKeys extends JsonObject {}

export type JsonValue = string | boolean | null | JsonNumber | JsonObject | JsonValue[]

/** Compact JSON. */
export function jsonText(value: JsonValue): string {
  if (value instanceof JsonNumber) return value.text
  if (Array.isArray(value)) return `[${value.map(jsonText).join(',')}]`
  if (!(value instanceof JsonObject)) return JSON.stringify(value)
  return `{${value.keys.map((key, at) => `${JSON.stringify(key)}:${jsonText(value.values[at] as JsonValue)}`).join(',')}}`
}
