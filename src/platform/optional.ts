import { errorOf, messageOf } from './errors.js'

/** Loads a native package on first use, so that commands that do not need it start fast and work without it. */
export async function loadPackage<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load()
  } catch (cause) {
    const reason = messageOf(cause).replace(/\n.*/s, '')
    throw errorOf('missing-dependency', 'package.not-loaded', { name, reason }, { cause })
  }
}
