export interface Dataset {
  readonly id: string
  readonly description: string
  readonly from: number
  /** With `*` for the year. */
  readonly path: string
  /** The last year whose files have `|` between their fields, and columns that mean something else each year. */
  readonly lastQuestionnaireYear?: number
}

export const DATASETS: readonly Dataset[] = [
  {
    id: 'enem',
    description: 'The national secondary school exam (ENEM)',
    from: 1998,
    path: 'microdados/microdados_enem_*',
  },
  {
    id: 'censo-escolar',
    description: 'The school census',
    from: 1995,
    path: 'dados_abertos/microdados_censo_escolar_*',
    lastQuestionnaireYear: 2006,
  },
  {
    id: 'censo-educacao-superior',
    description: 'The higher education census',
    from: 1995,
    path: 'microdados/microdados_censo_da_educacao_superior_*',
    lastQuestionnaireYear: 2008,
  },
]
