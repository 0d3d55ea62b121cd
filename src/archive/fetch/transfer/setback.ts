import { type Message, verbatim } from '../../../platform/messages/message.js'
import { RetryableFailure, type RetryDetails } from './retryable.js'

export class Setback extends RetryableFailure {
  constructor(clause: string | Message, details?: RetryDetails) {
    super(verbatim(clause), details)
  }
}
