import { DAMAGED_FILE_HINT, LagoaError } from '../../platform/errors.js'
import type { Message } from '../../platform/messages/message.js'

export const truncatedFile = (message: Message): LagoaError =>
  new LagoaError(message, { code: 'truncated-source', hint: DAMAGED_FILE_HINT })

export const corruptFile = (message: Message, cause?: unknown): LagoaError =>
  new LagoaError(message, { code: 'corrupt-source', hint: DAMAGED_FILE_HINT, cause })
