// A flight at the turn of a month is filed by one of its times, so any of them may agree with the name.
import { type Clue, layout } from '../../lake/content/signs.js'
import { signsFrom } from '../sign-table.js'

const FLIGHTS = layout('flights', 'icao_empresa_aerea partida_prevista situacao_voo')
const MOVEMENTS = layout('airport movements', 'nr_aeroporto_referencia nr_movimento_tipo dt_calco')
const DELAYS = layout('delays and cancellations', 'etapas_previstas percentuais_de_cancelamentos')
const layouts = [FLIGHTS, MOVEMENTS, DELAYS]

const month = (column: string, ...unless: string[]): Clue[] => [{ column, forms: 'YYYY-MM-*', unless }]

export const signsOf = signsFrom([
  [/^vra$/, { layouts, own: [FLIGHTS], clues: month('partida_prevista', 'partida_real') }],
  [/^movimentacao-aeroportuaria$/, { layouts, own: [MOVEMENTS], clues: month('dt_calco', 'dt_previsto', 'dt_toque') }],
  [/^atrasos-cancelamentos/, { layouts, own: [DELAYS] }],
  [/^/, { layouts }],
])
