const PREFIXES = 'kMGT'

/** Reads sizes as DuckDB does: `8GB` and `8G` count in thousands, `8GiB` in 1024s. A size needs its unit. */
export function parseBytes(text: string): number | undefined {
  const [, amount, prefix = '', binary] = /^(\d+(?:[.,]\d+)?) ?([kmgt])(i)?b?$/i.exec(text.trim()) ?? []
  if (!amount) return undefined
  const power = PREFIXES.toLowerCase().indexOf(prefix.toLowerCase()) + 1
  return Math.round(Number(amount.replace(',', '.')) * (binary ? 1024 : 1000) ** power)
}
