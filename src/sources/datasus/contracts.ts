import type { ColumnPattern, Contract } from '../../tables/schema/contract.js'

// A DBF names and types its own columns, and they drift from year to year. So these contracts list no fields: they
// only overrule the header where it is known to mislead.

/** Text even in a file that declares them as numbers. */
const CODES: ColumnPattern = {
  type: 'text',
  match: [
    ...['munic_res', 'munic_mov', 'mun_res', 'mun_mov', 'codmun*', 'cod_mun', 'codufmun', 'id_municip', 'id_mn_resi'],
    ...['cep', 'cod_cep', 'cnes', 'codestab', 'id_unidade', 'n_aih', 'aih', 'proc_rea', 'proc_solic'],
    ...['diag_princ', 'diag_secun', 'causabas', 'cbo', 'cbor', 'sexo', 'cs_sexo', 'raca_cor', 'racacor', 'cs_raca'],
  ],
}

type Rules = Pick<Contract, 'patterns' | 'renames'>

/** The first rule whose expression matches a dataset's id applies. */
const RULES: readonly (readonly [RegExp, Rules])[] = [
  [
    /^sih-(rd|rj|er)$/,
    { patterns: [{ match: ['dt_inter', 'dt_saida'], type: 'date', format: ['YYYYMMDD', 'YYMMDD'] }] },
  ],
  [
    /^sia-pa$/,
    {
      patterns: [
        { match: ['pa_qtdpro', 'pa_qtdapr'], type: 'int64' },
        { match: ['pa_valpro', 'pa_valapr'], type: 'decimal(18,2)' },
      ],
    },
  ],
  // A field of DBF type D has the year first. No date fits both formats, as no month is 19 or 20.
  [/^resp$/, { patterns: [{ match: ['dt_*'], type: 'date', format: ['DDMMYYYY', 'YYYYMMDD'] }] }],
  // `IDADE` starts with its unit, and the counts of children hold `99` and `XX`.
  [/^sim-/, { patterns: [{ match: ['idade', 'qtdfilvivo', 'qtdfilmort'], type: 'text' }] }],
  // In SINAN, neither column says where or when the file belongs.
  [/^sinan-deng$/, { renames: { uf: 'uf_hospital', ano: 'ano_dengue_anterior' } }],
  [/^sinan-/, { renames: { uf: 'uf_hospital', ano: 'ano_original' } }],
]

export function contractOf(datasetId: string): Contract {
  const { patterns = [], renames } = RULES.find(([ids]) => ids.test(datasetId))?.[1] ?? {}
  return { id: datasetId, version: 1, fields: [], patterns: [...patterns, CODES], renames, decimalMark: '.' }
}
