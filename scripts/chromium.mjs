// Where Chromium is, without the cost of loading what drives it.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

export const chromiumPath =
  process.env.LAGOA_CHROMIUM ||
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)))
    .find(existsSync)
