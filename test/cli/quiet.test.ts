import { expect, test } from 'vitest'
import { ofOwner, warningLines } from '../../lib/cli/warnings.js'
import { about, msg } from '../../lib/platform/messages/message.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

test('warnings are alike only within one dataset, and only if they tell of the same thing', () => {
  const full = (file) => about(file, msg('system.no-space'))
  const unlike = [
    about('a.csv', msg('system.no-quota')),
    { message: 'one text' },
    about('a.csv', { message: 'another' }),
  ]
  const all = [
    ...ofOwner('s/a', [full('a.csv'), ...unlike, full('b.csv'), full('c.csv')]),
    ...ofOwner('s/b', [full('d.csv')]),
  ]
  expect(warningLines(all).map((line) => line.slice(0, 27))).toEqual([
    'warning: s/a: a.csv: Free s',
    '  … and 2 more like it, whi',
    'warning: s/a: a.csv: The di',
    'warning: s/a: one text',
    'warning: s/a: a.csv: anothe',
    'warning: s/b: d.csv: Free s',
  ])
  expect(warningLines(all, true)).toHaveLength(7)
})

test('an ingest has one line for the files that went well, and one for each loss and each doubtful column', () => {
  const cwd = tempDir()
  const rows = `de;ate;n\n${'03/04/2024;05/06/2024;1\n'.repeat(50)}`
  const files = ['a', 'b', 'c'].map((name, at) =>
    put(cwd, `${name}.csv`, `${rows}01/02/2024;01/02/2024;${at}\n${name === 'c' ? 'x\n' : ''}`),
  )
  const ingest = (...flags) =>
    lagoa(['ingest', ...files, '--to', 's/d', '--same-name', 'add', '--lake', 'lake', ...flags], { cwd }).stdout
  expect(ingest('--dry-run', '--verbose')).toMatch(/a\.csv: read=51.*\n.*b\.csv: read=51/)
  const first = ingest()
  expect(first).toMatch(
    /^ {2}2 files: read=102 written=102 rejected=0 .*\n {2}.*c\.csv: read=52 written=51 rejected=1 /m,
  )
  expect(first).toMatch(/warning: s\/d: .*c\.csv: 1 row rejected/)
  expect(first).toMatch(/^CHECK THIS: s\/d: a.csv, columns de, ate: .*\n.*2 more like it/m)
  expect(ingest()).toBe('s/d: converted=0 skipped=3 errors=0\n  3 files: unchanged, skipped\n')
})

test('of like losses, the worst is the one that is shown', () => {
  const cwd = tempDir()
  const table = (bad) => `k;n\n${'a;1\n'.repeat(100 - bad)}${'a;x\n'.repeat(bad)}${'short\n'.repeat(bad)}`
  const files = [6, 90, 10].map((bad) => put(cwd, `f${bad}.csv`, table(bad)))
  const ingested = lagoa(['ingest', ...files, '--to', 's/d', '--type', 'n=BIGINT', '--lake', 'lake'], { cwd })
  for (const { stdout } of [ingested, lagoa(['lake', 'audit', '--lake', 'lake', '--no-readers'], { cwd })]) {
    expect(stdout).toMatch(/f90\.csv: 90 rows rejected.*\n.*2 more like it/)
    expect(stdout).toMatch(/f90\.csv: the column n lost 90\.0%.*\n.*2 more like it/)
  }
})
