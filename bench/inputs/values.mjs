// Seeded makers of cell values. Each is a function that returns the next value as text.

export function seeded(seed) {
  let state = seed
  const random = () => {
    state = (state + 0x9e3779b9) | 0
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32
  }
  const below = (limit) => Math.floor(random() * limit)
  /** Zipf's law: the nth value is about n times rarer than the first. */
  const rank = (size) => Math.floor((size + 1) ** random()) - 1
  const skewed = (pool) => () => pool[rank(pool.length)]
  const pool = (size, make) => skewed(Array.from({ length: size }, (_, index) => make(index)))
  const digits = (width) => () => String(below(10 ** width)).padStart(width, '0')
  const often = (share, usual, otherwise) => () => (random() < share ? usual : otherwise())

  const SYLLABLES =
    'A BA BE CA CO ÇÃO DA DE DO FE GA GO JO LA LI MA ME MI NA NE PA PE RA RI RO SA SÉ SI TA TE TO VA VI ZA'
  const syllables = SYLLABLES.split(' ')
  const syllable = () => {
    const chosen = syllables[below(syllables.length)]
    return /[ÇÉ]/.test(chosen) && random() < 0.8 ? 'NO' : chosen
  }
  const word = pool(30_000, () => Array.from({ length: 2 + below(3) }, syllable).join(''))
  const words = (least, most) => () => Array.from({ length: least + below(most - least + 1) }, word).join(' ')
  const day = (daysBack) =>
    new Date(Date.UTC(2026, 0, 1) - daysBack * 86_400_000).toISOString().slice(0, 10).replaceAll('-', '')
  const days = (span) => {
    const all = Array.from({ length: span }, (_, back) => day(back))
    return () => all[Math.floor(span * random() ** 2)]
  }
  /** Log-normal, like wages and prices. */
  const amount = (median, mark) => () =>
    (median * Math.exp(1.4 * (random() + random() + random() - 1.5))).toFixed(2).replace('.', mark)
  const codes = (size, width) =>
    pool(size, size <= 10 ** width / 4 ? digits(width) : (index) => String(index).padStart(width, '0'))
  return { random, below, rank, skewed, pool, digits, often, word, words, days, amount, codes }
}

export const mapped = (make, change) => () => change(make())
