import type { Dataset } from '../declared/form.js'
import { stockBy } from '../views/apart.js'
import type { Apart } from '../views/form.js'

export interface Subject extends Dataset {
  /** What the names of its files start with. */
  readonly prefix: string
  /** Default: the prefix. */
  readonly folder?: string
  /** Its first election. A dataset without one has gaps that nobody has mapped, and is fetched on request. */
  readonly from?: number
  /** A zip for each state. */
  readonly byState?: boolean
  /** Where a zip holds several tables: each by what the names of its members start with. */
  readonly tables?: Readonly<Record<string, string>>
}

export const BALLOT_BOXES = 'boletim-urna'

/** A voter votes for each office, in each round, and again in a by-election, which is filed under the same year. */
const VOTES: readonly Apart[] = [
  { column: 'nr_turno', per: [] },
  { column: /^cd_cargo(_pergunta)?$/, labels: ['ds_cargo', 'ds_cargo_pergunta'], per: [] },
  { column: 'cd_tipo_eleicao', labels: ['nm_tipo_eleicao'], why: 'repeats', per: ['ano', 'cd_municipio'] },
]
const TURNOUT: readonly Apart[] = [...VOTES, { column: 'ano', why: 'periods', spoils: ['sum'] }]

export const SUBJECTS: readonly Subject[] = [
  {
    id: 'candidatos',
    description: { en: 'Candidates', pt: 'Candidatos' },
    prefix: 'consulta_cand',
    from: 1994,
    apart: [
      {
        column: 'nr_turno',
        why: 'repeats',
        per: ['ano', 'sg_ue', 'sq_candidato'],
        spoils: ['count'],
      },
    ],
  },
  {
    id: 'bens-candidatos',
    description: { en: 'Assets that candidates declared', pt: 'Bens declarados pelos candidatos' },
    prefix: 'bem_candidato',
    from: 2006,
    aliases: ['bens'],
  },
  {
    id: 'votacao-munzona',
    description: { en: 'Votes by candidate, municipality and zone', pt: 'Votação nominal por município e zona' },
    prefix: 'votacao_candidato_munzona',
    from: 1996,
    aliases: ['votacao'],
    apart: VOTES,
  },
  {
    id: 'prestacao-contas',
    description: {
      en: 'Campaign income and spending of candidates',
      pt: 'Receitas e despesas de campanha dos candidatos',
    },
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
  {
    id: 'votacao-secao',
    description: { en: 'Votes by polling station', pt: 'Votação por seção eleitoral' },
    prefix: 'votacao_secao',
    apart: VOTES,
    byState: true,
  },
  {
    id: 'detalhe-votacao-munzona',
    description: { en: 'Turnout by municipality and zone', pt: 'Detalhe da apuração por município e zona' },
    prefix: 'detalhe_votacao_munzona',
    apart: TURNOUT,
  },
  {
    id: 'detalhe-votacao-secao',
    description: { en: 'Turnout by polling station', pt: 'Detalhe da apuração por seção eleitoral' },
    prefix: 'detalhe_votacao_secao',
    apart: TURNOUT,
  },
  {
    id: 'eleitorado',
    description: {
      en: 'Voters by place, age, sex and schooling',
      pt: 'Perfil do eleitorado por local, idade, sexo e escolaridade',
    },
    prefix: 'perfil_eleitorado',
    apart: stockBy('ano'),
  },
  {
    id: 'redes-sociais',
    description: { en: 'Social media of candidates', pt: 'Redes sociais dos candidatos' },
    prefix: 'rede_social_candidato',
    folder: 'consulta_cand',
  },
  {
    id: 'motivo-cassacao',
    description: {
      en: 'Why candidacies were refused or annulled',
      pt: 'Motivos de indeferimento ou cassação de candidaturas',
    },
    prefix: 'motivo_cassacao',
  },
  { id: 'vagas', description: { en: 'Seats in dispute', pt: 'Vagas em disputa' }, prefix: 'consulta_vagas' },
  {
    id: BALLOT_BOXES,
    description: { en: 'The report of each ballot box', pt: 'Boletins de urna' },
    prefix: 'bweb',
    // A box's turnout stands beside each candidate's votes.
    apart: [
      ...VOTES,
      {
        column: 'nr_votavel',
        why: 'repeats',
        per: ['cd_municipio', 'nr_zona', 'nr_secao'],
        measures: /^qt_(?!votos$)/,
      },
    ],
    byState: true,
  },
]
