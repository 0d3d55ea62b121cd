import type { Command } from 'commander'
import { say } from '../language.js'
import { parsePath } from '../options.js'

export { defaultRawFolder } from '../../archive/index.js'

export const rawFolderHelp = (sourceId: string): string => say('flag.raw-folder', { sourceId })

export const addInputFlag = (command: Command, sourceId: string): Command =>
  command.option('-i, --input <dir>', rawFolderHelp(sourceId), parsePath)
