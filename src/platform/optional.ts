import { LagoaError, messageOf } from './errors.js'

/** Loads a native package on first use, so that commands that do not need it start fast and work without it. */
export async function loadPackage<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load()
  } catch (cause) {
    throw new LagoaError(`This needs the package ${name}, which failed to load: ${messageOf(cause).split('\n')[0]}`, {
      code: 'missing-dependency',
      hint: `Install it with: npm install ${name}`,
      cause,
    })
  }
}
