export interface Dataset {
  readonly id: string
  readonly description: string
  /** What the names of its files start with. */
  readonly prefix: string
  /** Default: the prefix. */
  readonly folder?: string
  /** Its first election. A dataset without one has gaps that nobody has mapped, and is fetched on request. */
  readonly from?: number
  readonly aliases?: readonly string[]
  /** A zip for each state. */
  readonly byState?: boolean
  /** Where a zip holds several tables: each by what the names of its members start with. */
  readonly tables?: Readonly<Record<string, string>>
}

export const BALLOT_BOXES = 'boletim-urna'

export const DATASETS: readonly Dataset[] = [
  { id: 'candidatos', description: 'Candidates', prefix: 'consulta_cand', from: 1994 },
  {
    id: 'bens-candidatos',
    description: 'Assets that candidates declared',
    prefix: 'bem_candidato',
    from: 2006,
    aliases: ['bens'],
  },
  {
    id: 'votacao-munzona',
    description: 'Votes by candidate, municipality and zone',
    prefix: 'votacao_candidato_munzona',
    from: 1996,
    aliases: ['votacao'],
  },
  {
    id: 'prestacao-contas',
    description: 'Campaign income and spending of candidates',
    prefix: 'prestacao_de_contas_eleitorais_candidatos',
    folder: 'prestacao_contas',
    from: 2020,
    aliases: ['prestacao_contas', 'receitas', 'despesas'],
    tables: {
      receitas_candidatos_doador_originario: 'doador-originario',
      receitas_candidatos: 'receitas',
      despesas_contratadas_candidatos: 'despesas-contratadas',
      despesas_pagas_candidatos: 'despesas-pagas',
    },
  },
  { id: 'votacao-secao', description: 'Votes by polling station', prefix: 'votacao_secao', byState: true },
  { id: 'detalhe-votacao-munzona', description: 'Turnout by municipality and zone', prefix: 'detalhe_votacao_munzona' },
  { id: 'detalhe-votacao-secao', description: 'Turnout by polling station', prefix: 'detalhe_votacao_secao' },
  { id: 'eleitorado', description: 'Voters by place, age, sex and schooling', prefix: 'perfil_eleitorado' },
  {
    id: 'redes-sociais',
    description: 'Social media of candidates',
    prefix: 'rede_social_candidato',
    folder: 'consulta_cand',
  },
  { id: 'motivo-cassacao', description: 'Why candidacies were refused or annulled', prefix: 'motivo_cassacao' },
  { id: 'vagas', description: 'Seats in dispute', prefix: 'consulta_vagas' },
  { id: BALLOT_BOXES, description: 'The report of each ballot box', prefix: 'bweb', byState: true },
]
