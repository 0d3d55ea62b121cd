// A file without a stamp loses to a stamped copy. The build says so when it is the fresher download.
import { renameSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { site } from '../support/audited-lake.js'
import { trade } from '../support/builds.js'
import { httpServer } from '../support/servers.js'
import { mirrorOf } from '../support/syncs.js'
import { lagoa, put } from '../support/workspace.js'

const STAMPED = 'comex/exp/exp_2024@20250101.csv'
const build = ({ raw, lake }) => lagoa(['lake', 'build', '-i', raw, '-o', lake, '--allow-sleep']).stdout

test.each(['exp/exp_2024.csv', 'downloads/EXP_2024.csv'])(
  '%s is named, with a name that makes it current',
  async (path) => {
    const made = site()
    made.add({ [STAMPED]: trade(3), [`comex/${path}`]: trade(9) })
    const printed = build(made)
    expect(printed).toMatch(new RegExp(`warning: comex: ${path} is not used.*exp_2024@20250101.csv`))
    await made.expectApproved(3)

    const fresh = join(made.raw, 'comex', path)
    renameSync(fresh, join(dirname(fresh), /rename it to (\S+)/.exec(printed)[1]))
    expect(build(made)).not.toContain('warning')
    await made.expectApproved(9)
  },
)

test('nothing is said of the same content, or of a copy from before the stamp', () => {
  const made = site()
  made.add({ [STAMPED]: trade(3), 'comex/exp/exp_2024.csv': trade(3) })
  made.add({ 'comex/exp/exp_2023@20250101.csv': trade(3, 2023), 'comex/exp/exp_2023.csv': trade(2, 2023) })
  utimesSync(join(made.raw, 'comex/exp/exp_2023.csv'), new Date('2024-06-01'), new Date('2024-06-01'))
  expect(build(made)).toMatch(/converted=2(?!.*warning)/s)
})

test('nothing is said of the first copy that sync superseded, until a download is saved over it', async () => {
  const address = '/balanca/bd/comexstat-bd/ncm/EXP_2024.csv'
  const server = await httpServer({ [address]: trade(3) })
  const mirror = mirrorOf('comex', server)
  await mirror.sync('exp --years 2024')
  server.files[address] = trade(4)
  await mirror.sync('exp --years 2024')
  expect(mirror.files()).toEqual(['exp/exp_2024.csv', expect.stringContaining('exp_2024@')])
  expect(build(mirror)).toMatch(/written=4(?!.*warning)/s)

  put(mirror.dir, 'exp/exp_2024.csv', trade(5))
  expect(build(mirror)).toMatch(/exp\/exp_2024.csv is not used.*rename it to exp_2024@\d{8}T\d{6}\.csv/)
})

test('select names it too, since a build of the view never meets it', () => {
  const made = site()
  made.add({ [STAMPED]: trade(3), 'comex/exp/exp_2024.csv': trade(9) })
  const { stdout, stderr } = lagoa(['lake', 'select', '--raw', made.raw, '--out', join(made.root, 'view')])
  expect(stdout + stderr).toMatch(/exp_2024\.csv is not used.*rename it to/)
})
