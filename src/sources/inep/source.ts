import { defineSource, type FileLabel } from '../declared/form.js'
import { CODES } from '../declared/layers.js'
import { declaredNames, filedByName } from '../declared/names.js'
import type { Found } from '../sorter.js'
import { IDEB, placeIdeb } from './ideb.js'
import { FIRST_DELIMITED_SAEB, MICRODATA, placeMicrodata } from './microdata.js'

const isIdeb = ({ label }: Found<FileLabel>): boolean => label.dataset === IDEB

export default defineSource({
  access: { connections: 2, asBrowser: true, pauseMs: 300, stallSeconds: 300 },
  contract: { patterns: [CODES, { type: 'text', match: ['tx_*', 'ds_*', 'qe_*'] }] },
  infersTypes: true,
  fewestColumns: 2,
  datasets: [...MICRODATA, IDEB],
  labelOf({ key }, { byName }) {
    // The Python tools give SAEB's main zip a longer name in the years that have two.
    const label = byName(key.replace(/-fund-medio(?=_)/i, ''))
    return label?.dataset.id === 'saeb' && Number(label.year) < FIRST_DELIMITED_SAEB ? undefined : label
  },
  filed: filedByName(declaredNames({ datasets: [IDEB] })),
  async plan(found, planner) {
    await placeIdeb(found.filter(isIdeb), planner)
    for (const each of found) if (!isIdeb(each)) await placeMicrodata(each, planner)
  },
})
