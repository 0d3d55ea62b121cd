import type { Count, Indicator } from '../views/form.js'

const MINISTRY = { source: 'Ministério do Trabalho e Emprego', per: 1, isSum: true }
/** A month counts once its own file is there. Later files only correct it. */
const MOVEMENTS: Count = { view: 'caged', only: { origem: 'No prazo' } }
const USUAL_HIRE =
  "movimento = 'Admissão' AND NOT intermitente AND salario BETWEEN 0.3 * salario_minimo AND 150 * salario_minimo"

export const indicators: readonly Indicator[] = [
  {
    ...{ ...MINISTRY, name: 'saldo-empregos', keywords: 'CAGED vagas criação de empregos' },
    title: { en: 'Balance of formal jobs', pt: 'Saldo de empregos formais' },
    definition: {
      en: "Hires less separations, by the movement's month, with late filings added and cancellations subtracted",
      pt: 'Admissões menos desligamentos, pelo mês da movimentação, somadas as declarações fora do prazo e descontadas as exclusões',
    },
    numerator: [MOVEMENTS],
  },
  {
    ...{ ...MINISTRY, name: 'salario-admissao', keywords: 'CAGED salários wages', until: 2026 },
    title: { en: 'Mean wage at hiring', pt: 'Salário médio de admissão' },
    definition: {
      en: 'In R$ of its month, without intermittent contracts, nor wages under 0.3 or over 150 minimum wages',
      pt: 'Em R$ do próprio mês, sem os contratos intermitentes nem os salários abaixo de 0,3 ou acima de 150 salários mínimos',
    },
    numerator: [{ ...MOVEMENTS, amount: 'salario' }],
    denominator: { ...MOVEMENTS, amount: '1', where: USUAL_HIRE },
  },
  {
    ...{ ...MINISTRY, name: 'estoque-empregos', keywords: 'RAIS vínculos' },
    title: { en: 'Stock of formal jobs', pt: 'Estoque de empregos formais' },
    definition: {
      en: 'Jobs that were active on 31 December, less the abandoned ones',
      pt: 'Vínculos ativos em 31 de dezembro, menos os abandonados',
    },
    numerator: [{ view: 'rais', where: 'ativo_31_12' }],
  },
]
