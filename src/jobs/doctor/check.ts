import { checkStop, type Hinted, hinted, type Message, toFailure } from '../../platform/index.js'

export interface Check extends Message, Hinted {
  readonly name: string
  /** `warning`: Lagoa works, with less speed or safety. */
  readonly status: 'ok' | 'warning' | 'failed'
}

export type Verdict = Message & Hinted & { readonly status?: Check['status'] }

export async function check(name: string, look: () => Verdict | Promise<Verdict>): Promise<Check> {
  try {
    return { name, status: 'ok', ...(await look()) }
  } catch (error) {
    checkStop()
    const { id, params, message, hintMessage } = toFailure(error)
    return { name, status: 'failed', id, params, message, ...hinted(hintMessage) }
  }
}
