import { commandName } from '../invocation.js'
import { say, told } from '../language.js'
import type { LakeFlags } from '../options.js'
import { print, printJson } from '../output.js'
import { column, formatTable } from '../table.js'

export async function search(words: readonly string[], { lake, json }: LakeFlags): Promise<void> {
  const { searchCatalogue } = await import('../../answers/catalogue/search.js')
  const results = told(await searchCatalogue(words.join(' '), { lakeDir: lake }))
  if (json) return printJson(results)
  if (results.length === 0) return print(say('report.nothing-found', { commandName }))
  const rows = results.map(({ name, kind, inLake, description }) => [
    name,
    say('report.kind', { kind }),
    say(inLake ? 'report.yes' : 'report.no'),
    description,
  ])
  print(
    formatTable(
      [column('heading.name'), column('heading.kind'), column('heading.in-lake'), column('heading.description')],
      rows,
    ),
  )
  print(say('report.after-search', { commandName }))
}
