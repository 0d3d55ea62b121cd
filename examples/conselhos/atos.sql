-- One row for each act. Each lookup takes one row, so overlapping names and several reviewers repeat nothing.
SELECT
  ato.id AS ato_id,
  origem,
  coalesce(id_dou, id_planilha::text) AS id_origem,
  versao,
  data_publicacao,
  extract(YEAR FROM data_publicacao)::int AS ano,
  orgao_id,
  (SELECT nome FROM orgao_nome
   WHERE orgao_nome.orgao_id = ato.orgao_id
     AND (data_fim IS NULL OR daterange(data_inicio, data_fim, '[]') @> data_publicacao)
   ORDER BY data_fim NULLS LAST, id DESC LIMIT 1) AS orgao_nome,
  orgao.sigla AS orgao_sigla,
  codigo_siorg,
  ref_legal,
  ementa,
  conteudo,
  tipologia_sigla,
  revisor_tipo
FROM ato
JOIN orgao ON orgao.id = orgao_id
LEFT JOIN (
  SELECT DISTINCT ON (ato_id) ato_id, tipologia_sigla, tipo AS revisor_tipo
  FROM classificacao_vigente vigente JOIN revisor ON revisor.id = revisor_id
  ORDER BY ato_id, tipo = 'HUMANO' DESC, vigente.criado_em DESC, vigente.id DESC
) escolhida ON ato_id = ato.id
