/** The 26 states and the Federal District, as file names spell them. */
export const STATES: ReadonlySet<string> = new Set(
  'ac al am ap ba ce df es go ma mg ms mt pa pb pe pi pr rj rn ro rr rs sc se sp to'.split(' '),
)
