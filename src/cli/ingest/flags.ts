// The flags that `ingest` and `run` share.
import { Option } from 'commander'

export const FORCE_HELP = 'convert even what has not changed, and accept a revision that is older or much smaller'

export const sameNameOption = (): Option =>
  new Option('--same-name <choice>', 'for a file with the name of an earlier one, from another folder').choices([
    'add',
    'replace',
  ])
