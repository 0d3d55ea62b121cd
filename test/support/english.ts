// Finds English in what should be Portuguese.

/** Common in the English catalogue, and no word of Portuguese: so not `a`, `as`, `do`, `no`, `for`, `use` or `data`. */
const ENGLISH = new Set(
  `about after again all already also an and another any are argument arguments at be because been before both but by can
  cannot check choices column columns command commands could default did differs display does each earlier empty error
  errors every expected failed file files first folder found from give has have header help here how if in instead into
  invalid is it its just keep kept later left line lines may mean member missing more must name names needs neither new
  nor not nothing now of on once one only option options or other out own raw read rejected required row rows run same see
  sheet should show since size skipped so source still such table task tasks than that the their them then there these
  they this those to too try type unknown until usage value values version warning was were what when where which while
  whose will with without would write written yet you your`.split(/\s+/),
)

/** What is the same in every language. */
const NEUTRAL = [
  // Commands to type, with their SQL.
  /(?<!(Uso|Usage): )\b(lagoa|node) .*$/gm,
  /\b(SELECT|FROM|SHOW|CREATE) [^\n]*/g,
  // Quoted names and values, unless they are a flag with its placeholder.
  /"[^"\n]*"|`[^`\n]*`|(?<!\p{L})'(?!-)[^'\n]*'/gu,
  // Tocantins.
  /\bTO\b/g,
  // A format's name.
  /JSON Lines|JSON$|^ +Lines/g,
  // The words that scripts match.
  /\| tasks |\brows: (?=read=)|\bresult: \w+|[\w-]+=\d\S*/g,
  // Flags, paths, addresses, and names such as `sem_parquet` or `plug-in`.
  /(?<![\p{L}-])--?[a-z][\w-]*/giu,
  /[^\s<[]*[\p{L}\d][/\\_.@-][\p{L}\d][^\s>\]]*(?![^\s<[]*[>\]])/gu,
]

/** The lines that hold English, each after the words that show it. */
export function englishIn(text) {
  return text.split('\n').flatMap((line) => {
    const prose = NEUTRAL.reduce((rest, pattern) => rest.replace(pattern, ' '), line)
    const words = (prose.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => ENGLISH.has(word))
    return words.length > 0 ? [`${words.join(' ')} <- ${line}`] : []
  })
}
