// The generated data that each release is given.
export const trade = (year, rows) =>
  `CO_ANO;CO_MES;CO_NCM;CO_UNID;CO_PAIS;SG_UF_NCM;CO_VIA;CO_URF;QT_ESTAT;KG_LIQUIDO;VL_FOB\n${Array.from(
    { length: rows },
    (_, row) => `${year};01;01012100;10;063;SP;01;0817800;1;2;${row + 1}\n`,
  ).join('')}`

export const FILES = {
  'raw/comex/exp/exp_2023@20240201.csv': trade(2023, 4),
  'raw/comex/exp/exp_2024@20250101.csv': trade(2024, 5),
  'raw/comex/exp/exp_2024@20250201.csv': trade(2024, 6),
  'files/lojas.csv': 'Loja;UF;Valor\n007;SP;1,50\n012;RJ;2,25\n013;RJ;3,00;a mais\n',
  'files/2023/metas.csv': 'ano;meta\n2023;10\n',
  'files/2024/metas.csv': 'ano;meta\n2024;20\n',
  'files/vendas-1.csv': 'id;valor\n1;10,50\n2;20,00\n2;20,00\n',
  'files/estoque.csv': 'item;n\na;1\nb;2\n',
  'vendas.yaml': `version: 1
source:
  files: files/vendas-*.csv
schema_cast:
  columns:
    - { name: id, target_type: BIGINT, nullable: false }
    - { name: valor, target_type: DECIMAL, precision: 12, scale: 2 }
quality_gate:
  rules:
    - { rule: unique, columns: [id], action: reject }
lakehouse_writer: { layer: bronze, dataset: vendas }
`,
  'estoque.yaml': `version: 1
source:
  files: files/estoque.csv
delta_writer: { layer: silver, table: estoque, mode: merge, key: item }
`,
}

export const LATER_FILES = { 'files/estoque.csv': 'item;n\na;1\nb;5\nc;3\n' }

export const ORDERS = (rows) => `CREATE TABLE IF NOT EXISTS pedidos (id int PRIMARY KEY, valor numeric(9, 2));
  INSERT INTO pedidos SELECT n, n * 1.5 FROM generate_series(1, ${rows}) n ON CONFLICT DO NOTHING`
