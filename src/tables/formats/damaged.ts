import { DAMAGED_FILE_HINT, LagoaError, type Message } from '../../platform/index.js'

export const truncatedFile = (message: Message): LagoaError =>
  new LagoaError(message, { code: 'truncated-source', hint: DAMAGED_FILE_HINT })

export const corruptFile = (message: Message, cause?: unknown): LagoaError =>
  new LagoaError(message, { code: 'corrupt-source', hint: DAMAGED_FILE_HINT, cause })
