import type { Clue } from '../../lake/index.js'
import type { Layer } from '../declared/form.js'
import { fieldsOf, layoutOf } from '../declared/layers.js'
import { noSum } from '../views/apart.js'

const FLIGHT_COLUMNS = `icao_empresa_aerea numero_voo codigo_autorizacao_di codigo_tipo_linha icao_aerodromo_origem
  icao_aerodromo_destino partida_prevista partida_real chegada_prevista chegada_real situacao_voo codigo_justificativa`

/** As CSV and XLS spell them. JSON leaves the underscores out. */
const REGISTER_COLUMNS = `outros_proprietarios sg_uf cpf_cnpj nm_operador outros_operadores uf_operador cpf_cgc
  nr_cert_matricula nr_serie cd_categoria cd_tipo ds_modelo nm_fabricante cd_cls nr_pmd cd_tipo_icao nr_tripulacao_min
  nr_passageiros_max nr_assentos nr_ano_fabricacao dt_validade_cva dt_validade_iam dt_validade_ca dt_canc ds_motivo_canc
  cd_interdicao cd_marca_nac1 cd_marca_nac2 cd_marca_nac3 cd_marca_estrangeira ds_gravame dt_matricula tp_pouso qt_motor
  tp_motor`

const FLIGHTS = layoutOf('flights', 'voos', 'icao_empresa_aerea partida_prevista situacao_voo')
const LANDINGS = layoutOf(
  'airport movements',
  'movimentações aeroportuárias',
  'nr_aeroporto_referencia nr_movimento_tipo dt_calco',
)
const SHARES = layoutOf(
  'delays and cancellations',
  'atrasos e cancelamentos',
  'etapas_previstas percentuais_de_cancelamentos',
)
export const layouts = [FLIGHTS, LANDINGS, SHARES]

/** A flight at the turn of a month is filed by one of its times, so any of them may agree with the name. */
const month = (column: string, ...unless: string[]): Clue[] => [{ column, forms: 'YYYY-MM-*', unless }]

export const FLIGHT_TIMES: Layer = {
  contract: {
    fields: fieldsOf(FLIGHT_COLUMNS, (name) =>
      /^(partida|chegada)_/.test(name)
        ? { type: 'timestamp', format: ['YYYY-MM-DD HH:mm:ss', 'DD/MM/YYYY HH:mm:ss'] }
        : { required: name === 'icao_empresa_aerea' },
    ),
    nullTokens: ['null', 'N/A'],
  },
  signs: { own: [FLIGHTS], clues: month('partida_prevista', 'partida_real') },
}

export const DELAYS: Layer = {
  apart: [noSum(/^percentuais_/)],
  contract: {
    patterns: [
      { type: 'int32', match: ['etapas_previstas'] },
      { type: 'decimal(18,10)', decimalMark: 'either', match: ['percentuais_*'] },
    ],
  },
  signs: { own: [SHARES] },
}

export const MOVEMENTS: Layer = {
  // The other columns are codes.
  infersTypes: false,
  contract: {
    patterns: [
      { type: 'date', match: ['dt_*'], nullTokens: ['null'] },
      { type: 'time', match: ['hh_*'], nullTokens: ['null'] },
      { type: 'int32', match: ['qt_pax_*'], nullTokens: ['null'] },
      { type: 'decimal(18,6)', decimalMark: 'either', match: ['qt_*'], nullTokens: ['null'] },
    ],
  },
  signs: { own: [LANDINGS], clues: month('dt_calco', 'dt_previsto', 'dt_toque') },
}

export const REGISTER: Layer = {
  contract: {
    renames: Object.fromEntries(REGISTER_COLUMNS.split(/\s+/).map((name) => [name.replaceAll('_', ''), name])),
  },
  read: { quoting: 'line', wrappedValues: true },
}
