import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import { dueAfter, yearsFrom } from '../calendar.js'
import { catalogOf, type Offer } from '../offers.js'
import { CODE_TABLES, CODE_TABLES_ID, NOMENCLATURE_ID, TOTALS, TOTALS_ID, TRADE, WORKBOOK_SLUG } from './datasets.js'

const ROOT = 'https://balanca.mdic.gov.br/balanca/bd'
const NOMENCLATURE = 'https://portalunico.siscomex.gov.br/classif/api/publico/nomenclatura/download/json?perfil=PUBLICO'
const DETAIL: Readonly<Record<string, string>> = {
  ncm: 'product (NCM), country and state',
  mun: 'heading (SH4), country and municipality',
  nbm: 'product (NBM), country and state',
}
/** Tables whose files are named without `NCM_` before them. */
const UNPREFIXED = /^(ncm|pais|uf|via|urf|isic_cuci|nbm)/

/** `exp-mun` is `EXP`, in the folder `mun`, with names that end in `_MUN`. */
function remoteNameOf(id: string): { flow: string; level: string; ending: string } {
  const [flow = '', level = 'ncm'] = id.split('-')
  return { flow: flow.toUpperCase(), level, ending: level === 'ncm' ? '' : `_${level.toUpperCase()}` }
}

function tradeOffer(id: string): Offer {
  const { flow, level, ending } = remoteNameOf(id)
  const years = (context: ListingContext): number[] =>
    level === 'nbm' ? yearsFrom(1989, context, 1996) : yearsFrom(1997, context)
  return {
    id,
    description: `${flow === 'EXP' ? 'Exports' : 'Imports'} by month, ${DETAIL[level]}`,
    coverage: `${level === 'nbm' ? '1989 to 1996' : '1997 on'}, yearly`,
    list: (context) =>
      years(context).map((year) => ({
        url: `${ROOT}/comexstat-bd/${level}/${flow}_${year}${ending}.csv`,
        ...{
          folder: id,
          base: `${id}_${year}`,
          extension: 'csv',
          slice: { year },
          dueBy: dueAfter({ year, month: 1 }, 2),
        },
      })),
  }
}

function snapshotOffer(
  id: string,
  description: string,
  files: readonly (readonly [base: string, url: string, extension: string])[],
): Offer {
  const list = (): RemoteFile[] => files.map(([base, url, extension]) => ({ url, folder: id, base, extension }))
  return { id, description, coverage: 'snapshot', list }
}

const codeTables = Array.from(CODE_TABLES.keys(), (table) => {
  const slug = table.replaceAll('-', '_')
  return [slug, `${ROOT}/tabelas/${UNPREFIXED.test(slug) ? '' : 'NCM_'}${slug.toUpperCase()}.csv`, 'csv'] as const
})

const totals = TOTALS.map((id) => {
  const { flow, level, ending } = remoteNameOf(id)
  return [`${id}-${TOTALS_ID}`, `${ROOT}/comexstat-bd/${level}/${flow}_TOTAIS_CONFERENCIA${ending}.csv`, 'csv'] as const
})

export const catalog: Catalog = {
  // The server answers for a missing file with its own source code, and status 206.
  access: { connections: 2, meansAbsent: (head) => head.toString('latin1').trimStart().startsWith('<?php') },
  ...catalogOf([
    ...Array.from(TRADE.keys(), tradeOffer),
    snapshotOffer(CODE_TABLES_ID, 'Tables of codes: products, countries, places, transport', [
      ...codeTables,
      [WORKBOOK_SLUG, `${ROOT}/tabelas/TABELAS_AUXILIARES.xlsx`, 'xlsx'],
    ]),
    snapshotOffer(
      'repetro',
      'Trade under the special regime of the oil industry',
      ['exp', 'imp'].map((flow) => [`${flow}-repetro`, `${ROOT}/repetro/${flow}_repetro.xlsx`, 'xlsx']),
    ),
    snapshotOffer(TOTALS_ID, 'Rows and sums of each yearly file, as a check', totals),
    snapshotOffer(NOMENCLATURE_ID, 'The product nomenclature (NCM) in force', [
      [NOMENCLATURE_ID, NOMENCLATURE, 'json'],
    ]),
  ]),
}
