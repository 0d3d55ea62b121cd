// The flags that `ingest` and `run` share.
import { Option } from 'commander'
import { say } from '../language.js'

export const FORCE_HELP = say('flag.ingest-force')

export const sameNameOption = (): Option =>
  new Option('--same-name <choice>', say('flag.same-name')).choices(['add', 'replace'])
