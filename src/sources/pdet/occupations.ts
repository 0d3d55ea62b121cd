import type { Dataset } from '../declared/form.js'

const ROOT = 'https://www.gov.br/trabalho-e-emprego/pt-br/assuntos/cbo/servicos/downloads'
const DIGITS = { ocupacao: 6, familia: 4, subgrupo: 3, 'subgrupo-principal': 2, 'grande-grupo': 1 }

export const CBO: Dataset = {
  id: 'cbo',
  description: {
    en: 'The classification of occupations (CBO 2002)',
    pt: 'Classificação Brasileira de Ocupações (CBO 2002)',
  },
  onRequest: true,
  files: Object.entries(DIGITS).map(([table, padTo]) => ({
    ...{ table, name: `cbo-${table}`, url: `${ROOT}/cbo2002-${table}.csv` },
    contract: {
      fields: [
        { name: 'codigo', type: 'text', padTo, required: true },
        { name: 'titulo', type: 'text', required: true },
      ],
    },
  })),
}
