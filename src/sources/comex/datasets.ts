const GOODS = 'co_ano co_mes co_ncm co_unid co_pais sg_uf_ncm co_via co_urf qt_estat kg_liquido vl_fob'.split(' ')
const BY_MUNICIPALITY = 'co_ano co_mes sh4 co_pais sg_uf_mun co_mun kg_liquido vl_fob'.split(' ')
const BY_NBM = 'co_ano co_mes co_nbm co_pais sg_uf kg_liquido vl_fob'.split(' ')

/** The datasets that have a file a year, with their columns. */
export const TRADE: ReadonlyMap<string, readonly string[]> = new Map([
  ['exp', GOODS],
  ['exp-mun', BY_MUNICIPALITY],
  ['exp-nbm', BY_NBM],
  ['imp', [...GOODS, 'vl_frete', 'vl_seguro']],
  ['imp-mun', BY_MUNICIPALITY],
  ['imp-nbm', BY_NBM],
])

export const CODE_TABLES_ID = 'auxiliary-tables'

/** Each table of codes, with the column that it is looked up by. */
export const CODE_TABLES: ReadonlyMap<string, string> = new Map([
  ['cgce', 'co_cgce_n3'],
  ['cuci', 'co_cuci_item'],
  ['fat-agreg', 'co_fat_agreg'],
  ['grupo', 'co_exp_subset'],
  ['isic', 'co_isic_classe'],
  ['isic-cuci', 'co_cuci_grupo'],
  ['nbm', 'co_nbm'],
  ['nbm-ncm', 'co_nbm'],
  ['ncm', 'co_ncm'],
  ['pais', 'co_pais'],
  ['pais-bloco', 'co_pais'],
  ['ppe', 'co_ppe'],
  ['ppi', 'co_ppi'],
  ['sh', 'co_sh6'],
  ['siit', 'co_siit'],
  ['uf', 'co_uf'],
  ['uf-mun', 'co_mun_geo'],
  ['unidade', 'co_unid'],
  ['urf', 'co_urf'],
  ['via', 'co_via'],
])

/** The workbook that repeats the tables of codes, joined to each other. */
export const WORKBOOK_SLUG = 'tabelas-auxiliares'

export const NOMENCLATURE_ID = 'ncm-vigente'

export const TOTALS_ID = 'validacao'

/** The datasets whose yearly totals are published as a check. */
export const TOTALS: readonly string[] = ['exp', 'exp-mun', 'imp', 'imp-mun']

export const DATASET_IDS: readonly string[] = [
  ...TRADE.keys(),
  CODE_TABLES_ID,
  TOTALS_ID,
  NOMENCLATURE_ID,
  'repetro',
].sort()
