// What only a build does with the writer: files that replace others, and raw files that come from a whole archive.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { flipped } from '../support/archives.js'
import { archiveOf, dbc } from '../support/sources.js'
import { tempDir } from '../support/workspace.js'
import { duck } from '../support/writing.js'

const codesOf = async (archive) =>
  (await duck(`SELECT code::VARCHAR FROM '${archive.lake}/datasus/*/*/*.parquet' ORDER BY 1`)).join()
const named = (ending) => `sinan-zika/sinan-zika${ending}.dbc`

test('files that replace one between them are published together or not at all', async () => {
  const archive = archiveOf('datasus', { [named('-preliminar_2020-br')]: dbc('CODE:C5', ['early']) })
  archive.build()
  const [a, b] = [dbc('CODE:C5', ['a']), dbc('CODE:C5', ['b'])]
  archive.add({ [named('_2020-br-a')]: a, [named('_2020-br-b')]: flipped(b, b.readUInt16LE(8)) })
  expect(archive.build(1)).toContain('held back')
  expect(await codesOf(archive)).toBe('early')
  archive.add({ [named('_2020-br-b')]: b })
  archive.build()
  expect(await codesOf(archive)).toBe('a,b')
})

test('a build that stopped while a number became text is completed from the raw files', async () => {
  const archive = archiveOf('datasus', { [named('_2020-br')]: dbc('CODE:N3', ['007']) })
  const [year, saved] = [join(archive.lake, 'datasus/sinan-zika/ano=2020'), tempDir()]
  archive.build()
  cpSync(year, saved, { recursive: true })
  archive.add({ [named('_2021-br')]: dbc('CODE:C3', ['A01']) })
  expect(archive.build()).toContain('converted=2')
  cpSync(saved, year, { recursive: true })
  expect(archive.build()).toContain('converted=1 skipped=1')
  expect(await codesOf(archive)).toBe('007,A01')
})
