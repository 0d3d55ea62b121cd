-- Which councils have gone silent in the gazette, as of the last month that the acts cover.
WITH limite AS (SELECT 3 AS meses_ativo),
dou AS (SELECT orgao_id, date_trunc('month', data_publicacao)::DATE AS mes FROM atos WHERE origem = 'DOU'),
cobertura AS (SELECT max(mes) AS mes_referencia, date_diff('month', min(mes), max(mes)) + 1 AS meses FROM dou),
por_orgao AS (SELECT orgao_id, max(mes) AS ultimo_mes_com_ato, count(*) AS atos FROM dou GROUP BY orgao_id)
SELECT
  orgao_id,
  orgao_nome,
  mes_referencia,
  ultimo_mes_com_ato,
  coalesce(atos, 0) AS atos_no_periodo,
  date_diff('month', ultimo_mes_com_ato, mes_referencia) AS meses_sem_publicar,
  CASE
    WHEN meses_sem_publicar <= meses_ativo THEN 'ativo'
    WHEN ultimo_mes_com_ato IS NULL AND meses <= meses_ativo THEN 'sem ato no período coberto'
    ELSE 'em silêncio'
  END AS situacao
FROM conselhos LEFT JOIN por_orgao USING (orgao_id), cobertura, limite
ORDER BY orgao_id
