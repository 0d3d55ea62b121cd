// Where a file that somebody downloaded by hand belongs, by its name in lower case.
import type { Filing } from '../declared/form.js'
import { periodToken } from '../period.js'
import { SERIES, TERRITORY } from './datasets.js'
import { labelOf } from './names.js'
import { seriesNamed } from './remote-series.js'

/** TabWin's bundles, by system. */
const BUNDLES: Readonly<Record<string, RegExp>> = {
  sih: /^tab_sih/,
  sia: /^tab_sia/,
  sim: /^obitos_cid\d+_tab/,
  sinasc: /^(nasc_(nov|ant)_tab|arq_para_tabulacao)/,
  cnes: /^tab_cnes/,
  sinan: /^tab_sinan/,
  ciha: /^tab_ciha/,
  cih: /^tab_cih(?!a)/,
}

const yearsOf = (id: string): { from?: string; to?: string } => {
  const coverage = SERIES.find((series) => series.id === id)?.coverage
  return coverage && 'every' in coverage ? coverage : {}
}

export function filed(name: string): Filing[] {
  const [, base = '', extension = ''] = /^(.+)\.(db[cf]|zip)$/.exec(name) ?? []
  const ours = labelOf({ key: base })
  if (ours) return [{ datasetId: ours.series.id, folder: `${ours.series.id}/${periodToken(ours)}`, base, extension }]
  const [system] = Object.entries(BUNDLES).find(([, pattern]) => extension === 'zip' && pattern.test(base)) ?? []
  if (system) return [{ datasetId: `${system}-auxiliar`, folder: `_auxiliar/${system}`, base, extension }]
  if (extension === 'zip' && /^base[-_]territorial/.test(base))
    return [{ datasetId: TERRITORY, folder: TERRITORY, base: `${TERRITORY}_${base}`, extension }]
  // `DOFET95` is in ICD-9 and `DOFET96` in ICD-10.
  return seriesNamed(name).filter(({ datasetId, period }) => {
    const { from = '', to = '9999' } = datasetId.startsWith('sim-') ? yearsOf(datasetId) : {}
    return String(period) >= from && String(period) <= to
  })
}
