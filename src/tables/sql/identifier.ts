// Apart from quote.ts, since the page uses it too and has no Node.
export function quoteIdentifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`
}
