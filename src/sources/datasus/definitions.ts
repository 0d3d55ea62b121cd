// Which of a system's DEF files is for which dataset, and for which months of it.
import { SERIES } from './datasets.js'

export interface Definition {
  /** For its name, without folder or extension. */
  readonly name: RegExp
  /** For the name of its zip, where several have a DEF of that name. */
  readonly bundle?: RegExp
  /** As YYYYMM. */
  readonly from?: number
  readonly to?: number
}

const since2008 = (name: RegExp): Definition => ({ name, from: 200801 })
const older = (name: RegExp, from: number, to: number): Definition => ({
  name,
  from,
  to,
  bundle: new RegExp(`${from}.${to}`),
})
const hospitals = (code: string): Definition[] => [
  since2008(new RegExp(`^${code}2008$`)),
  ...[
    [199201, 199712],
    [199801, 200307],
    [200308, 200712],
  ].map(([from, to]) => older(new RegExp(`^${code}$`), from as number, to as number)),
]
const NEW_DEATHS: Definition = { name: /^obito(_1996_cid10)?$/, bundle: /cid10/ }

const BY_DATASET: readonly (readonly [RegExp, ...Definition[]])[] = [
  ...['rd', 'rj', 'sp'].map((code) => [new RegExp(`^sih-${code}$`), ...hospitals(code)] as const),
  [/^sih-er$/, { name: /^motivo.de.erro$/ }],
  [
    /^sia-pa$/,
    since2008(/^produ..o.ambulatorial$/),
    older(/^producao$/, 199407, 199910),
    older(/^prod_sia$/, 199911, 200307),
    older(/^prodcnes$/, 200308, 200712),
  ],
  [/^sim-dofet-cid10$/, { name: /^obito.fetal/, bundle: /cid10/ }, NEW_DEATHS],
  [/^sim-.*-cid10$/, NEW_DEATHS],
  [/^sim-.*-cid09$/, { name: /^obito$/, bundle: /cid9/ }, { name: /^obito.*cid.?0?9$/ }],
  [/^sinasc-/, { name: /^nascido$/, from: 199601 }, { name: /^nasc$/, to: 199512 }],
  ...Object.entries({
    'cnes-st': /^estabelecimento$/,
    'cnes-lt': /^leitos_especialidade$/,
    'cnes-pf': /^profissional$/,
    'cnes-eq': /^equipamento$/,
    'cnes-ep': /^equipes$/,
    'cnes-hb': /^habilitacao$/,
    'sia-ps': /^raas_psicossocial$/,
    'sia-sad': /^atencao_domiciliar$/,
    'sinan-hans': /^hansnet$/,
    'sinan-mala': /^malarianet$/,
    'sinan-tube': /^tuberculnet/,
    'sinan-viol': /^violencianet$/,
    'sinan-deng': /^denguenet/,
    'sinan-chik': /^chiknon$/,
  }).map(([id, name]) => [new RegExp(`^${id}$`), { name }] as const),
]

export interface Definitions {
  /** The dataset that holds the system's bundles. */
  readonly bundles: string
  /** The best first. With none, a DEF is known by the files that it says it is for. */
  readonly known: readonly Definition[]
  /** What the names of those files start with. */
  readonly prefix: string
  readonly fallback?: RegExp
}

export function definitionsOf(datasetId: string): Definitions | undefined {
  const series = SERIES.find(({ id }) => id === datasetId)
  const [, ...known] = BY_DATASET.find(([pattern]) => pattern.test(datasetId)) ?? []
  const system = series?.aliases?.[0] ?? datasetId
  const fallback = system === 'sinan' ? /^notindivinet$/ : undefined
  return series && { bundles: `${system}-auxiliar`, known, prefix: series.shelves[0]?.prefix ?? '', fallback }
}
