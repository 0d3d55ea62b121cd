import type { CiteOptions } from '../../answers/index.js'
import { say } from '../language.js'
import type { LakeFlags } from '../options.js'
import { note, print, printJson } from '../output.js'

interface Flags extends LakeFlags, CiteOptions {
  readonly format?: 'abnt' | 'bibtex'
  readonly pin?: string
  readonly force?: boolean
}

export async function cite(target: string, flags: Flags): Promise<void> {
  const { references, pin } = await (await import('../../answers/catalogue/cite.js')).cite(target, {
    ...flags,
    lakeDir: flags.lake,
  })
  if (flags.pin) await (await import('../../archive/raw/pin.js')).writePinOf(flags.pin, async () => pin, flags)
  if (flags.json) return printJson({ references, pin })
  const sections = (['abnt', 'bibtex'] as const).filter((format) => (flags.format ?? format) === format)
  const texts = sections.map((format) => [
    ...(flags.format ? [] : [format === 'abnt' ? 'ABNT' : 'BibTeX']),
    ...references.map((each) => each[format]),
  ])
  print(texts.flat().join('\n\n'))
  if (pin.length > 0)
    note(
      flags.pin
        ? say('report.pinned', { files: pin.length, path: flags.pin })
        : say('report.pin-offer', { files: pin.length }),
    )
}
