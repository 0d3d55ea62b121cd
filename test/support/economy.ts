// Generated files of the CNPJ register and of Novo CAGED.
import { latin1, zipOf } from './sources.js'

const table = (rows) =>
  zipOf({ 'K.CSV': latin1(...rows.map((cells) => cells.map((cell) => cell && `"${cell}"`).join(';'))) })

/** Written `cnpj kind status activity state municipality`. */
function establishment(text) {
  const [cnpj, kind, status, activity, uf, municipality] = text.split(' ')
  const head = [
    cnpj.slice(0, 8),
    cnpj.slice(8, 12),
    cnpj.slice(12),
    kind,
    '',
    status,
    '20200101',
    '00',
    '',
    '',
    '20100315',
    activity,
  ]
  return [...head, '', 'RUA', 'A', '1', '', 'CENTRO', '69900000', uf, municipality, ...Array(9).fill('')]
}

const ROWS = {
  empresas: [
    ['00000000', 'BANCO GERADO SA', '2038', '10', '1000,50', '05', ''],
    ['11222333', 'COMERCIANTE GERADO 12345678901', '2135', '50', '10,00', '01', ''],
    ['12ABC345', 'PADARIA GERADA LTDA', '2062', '49', '20,00', '03', ''],
  ],
  estabelecimentos: [
    '00000000000191 1 02 6422100 DF 9701',
    '00000000002640 2 02 6422100 AC 0139',
    '11222333000181 1 02 6201500 AC 0139',
    '12ABC34501DE35 1 08 8888888 EX 9707',
  ].map(establishment),
  socios: [
    ['00000000', '2', 'SOCIO UM', '***123456**', '10', '20200101', '', '***000000**', '', '00', '5'],
    ['00000000', '2', 'SOCIO DOIS', '12345678901', '10', '20200101', '', '***000000**', '', '00', '9'],
  ],
  simples: [['11222333', 'S', '20200101', '00000000', 'S', '20200101', '00000000']],
  cnaes: [
    ['6422100', 'Bancos múltiplos'],
    ['6201500', 'Programas sob encomenda'],
    ['8888888', 'Não informada'],
  ],
  naturezas: [
    ['2038', 'Sociedade de economia mista'],
    ['2135', 'Empresário individual'],
  ],
  qualificacoes: [['10', 'Diretor']],
}

/** One month's files. Only the first part of a table has rows, and `parts` says how many there are. */
export function cnpjMonth(month, parts = 10, more = {}) {
  const files = Object.entries({ ...ROWS, ...more }).flatMap(([id, rows]) =>
    /^(empresas|estabelecimentos|socios)$/.test(id)
      ? Array.from({ length: parts }, (_, at) => [
          `${id}_${at}_${month}.zip`,
          table(at === 0 ? rows : [rows[0].map(() => '')]),
        ])
      : [[`${id}_${month}.zip`, table(rows)]],
  )
  return Object.fromEntries(files)
}
export const COMPANIES = ROWS.empresas

export const CROSSWALK = latin1(
  'CÓDIGO DO MUNICÍPIO - TOM;CÓDIGO DO MUNICÍPIO - IBGE;MUNICÍPIO - TOM;MUNICÍPIO - IBGE;UF',
  '139;1200401;RIO BRANCO;Rio Branco;AC',
  '9701;5300108;BRASILIA;Brasília;DF',
  '9707;0;EXTERIOR;;EX',
)

/** Each movement is written `month municipality balance sex wage intermittent`. */
export function caged(kind, month, ...rows) {
  const own = kind === 'exc' ? ['competênciaexc', month] : ['indicadordeforadoprazo', kind === 'for' ? 1 : 0]
  const header = `competênciamov;município;saldomovimentação;sexo;salário;indtrabintermitente;competênciadec;subclasse;cbo2002ocupação;${own[0]}`
  const lines = rows.map((row) => [...row.split(' '), month, '111301', '10105', own[1]].join(';'))
  return { [`CAGED${kind.toUpperCase()}${month}.zip`]: zipOf({ 'CAGED.txt': [header, ...lines, ''].join('\n') }) }
}
