import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import type { DeltaReference } from '../answers/index.js'
import { say } from './language.js'
import { parsePath } from './options.js'

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)\s*(Z|[+-]\d\d(?::?\d\d)?)?)?$/i

function parseVersion(text: string): number | Date {
  if (/^v?\d+$/.test(text)) return Number(text.replace('v', ''))
  const [, day, time = '00:00', zone = 'Z'] = TIME.exec(text) ?? []
  const moment = new Date(
    `${day}T${time}${zone.replace(/^([+-]\d\d):?(\d\d)?$/, (_, hours, minutes = '00') => `${hours}:${minutes}`)}`,
  )
  // Date would take 30 February for a day in March.
  if (moment.toJSON() && new Date(`${day}`).toJSON()?.startsWith(`${day}`)) return moment
  throw new InvalidArgumentError(say('usage.delta-version'))
}

type References = Readonly<Record<string, DeltaReference>>

function collectDelta(text: string, earlier: References = {}): References {
  const [, name, place] = /^([^=/\\]+)=(.+)$/s.exec(text) ?? []
  if (!name || !place) throw new InvalidArgumentError(say('usage.delta-form'))
  if (Object.keys(earlier).some((taken) => taken.toLowerCase() === name.toLowerCase()))
    throw new InvalidArgumentError(say('usage.name-twice', { name }))
  const [, dir, version] = existsSync(join(parsePath(place), '_delta_log'))
    ? []
    : (/^(.+)@([^@/\\]*)$/s.exec(place) ?? [])
  const reference = dir ? { dir: parsePath(dir), version: parseVersion(version ?? '') } : { dir: parsePath(place) }
  return { ...earlier, [name]: reference }
}

export const addDeltaFlag = (command: Command): Command =>
  command.option('--delta <name=dir[@version]>', say('flag.delta'), collectDelta)
