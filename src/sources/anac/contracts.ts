import type { Contract, Field } from '../../tables/schema/contract.js'

const FLIGHT_COLUMNS = `icao_empresa_aerea numero_voo codigo_autorizacao_di codigo_tipo_linha icao_aerodromo_origem
  icao_aerodromo_destino partida_prevista partida_real chegada_prevista chegada_real situacao_voo codigo_justificativa`

/** As CSV and XLS spell them. JSON leaves the underscores out. */
const REGISTER_COLUMNS = `outros_proprietarios sg_uf cpf_cnpj nm_operador outros_operadores uf_operador cpf_cgc
  nr_cert_matricula nr_serie cd_categoria cd_tipo ds_modelo nm_fabricante cd_cls nr_pmd cd_tipo_icao nr_tripulacao_min
  nr_passageiros_max nr_assentos nr_ano_fabricacao dt_validade_cva dt_validade_iam dt_validade_ca dt_canc ds_motivo_canc
  cd_interdicao cd_marca_nac1 cd_marca_nac2 cd_marca_nac3 cd_marca_estrangeira ds_gravame dt_matricula tp_pouso qt_motor
  tp_motor`

function flightField(name: string): Field {
  if (!/^(partida|chegada)_/.test(name)) return { name, type: 'text', required: name === 'icao_empresa_aerea' }
  return { name, type: 'timestamp', format: ['YYYY-MM-DD HH:mm:ss', 'DD/MM/YYYY HH:mm:ss'] }
}

const REGISTER = {
  renames: Object.fromEntries(REGISTER_COLUMNS.split(/\s+/).map((name) => [name.replaceAll('_', ''), name])),
}

const RULES: Readonly<Record<string, Partial<Contract>>> = {
  vra: { fields: FLIGHT_COLUMNS.split(/\s+/).map(flightField), nullTokens: ['null', 'N/A'] },
  'atrasos-cancelamentos': {
    patterns: [
      { type: 'int32', match: ['etapas_previstas'] },
      { type: 'decimal(18,10)', decimalMark: 'either', match: ['percentuais_*'] },
    ],
  },
  'movimentacao-aeroportuaria': {
    patterns: [
      { type: 'date', match: ['dt_*'], nullTokens: ['null'] },
      { type: 'time', match: ['hh_*'], nullTokens: ['null'] },
      { type: 'int32', match: ['qt_pax_*'], nullTokens: ['null'] },
      { type: 'decimal(18,6)', decimalMark: 'either', match: ['qt_*'], nullTokens: ['null'] },
    ],
  },
  rab: REGISTER,
  'rab-atual': REGISTER,
}

export function contractOf(family: string, datasetId: string): Contract {
  return { id: datasetId, version: 1, fields: [], ...RULES[family] }
}
