/** ASCII snake case: `Município (UF)` becomes `municipio_uf`. */
export function normalizeHeader(header: string): string {
  if (/^[a-z0-9]+(_[a-z0-9]+)*$/i.test(header)) return header.toLowerCase()
  const ascii = /^[ -~]*$/.test(header) ? header : header.normalize('NFKD').replace(/[^\s!-~]/g, '')
  return ascii
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '')
}

/**
 * Numbers the names that repeat: from `_1` where the headers were identical, from `_2` where they only became so.
 * A name that some header has by itself is never given to another.
 */
export function distinctNames(names: readonly string[], headers: readonly string[]): string[] {
  const taken = new Set(names.map((name) => name.toLowerCase()))
  const firstHeader = new Map<string, string | undefined>()
  const nextNumber = new Map<string, number>()
  return names.map((name, index) => {
    const folded = name.toLowerCase()
    if (!firstHeader.has(folded)) {
      firstHeader.set(folded, headers[index])
      return name
    }
    const isRepeat = firstHeader.get(folded) === headers[index]
    let number = isRepeat && !taken.has(`${folded}_1`) ? 1 : (nextNumber.get(folded) ?? 2)
    while (taken.has(`${folded}_${number}`)) number++
    if (number > 1) nextNumber.set(folded, number + 1)
    taken.add(`${folded}_${number}`)
    return `${name}_${number}`
  })
}
