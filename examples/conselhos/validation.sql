SELECT orgao_nome, tipologia_sigla, count(*) AS total_atos
FROM atos
GROUP BY ALL
ORDER BY orgao_nome, total_atos DESC, tipologia_sigla
