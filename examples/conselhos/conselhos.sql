-- Every council under its latest name, whether or not it has acts.
SELECT DISTINCT ON (orgao_id) orgao_id, nome AS orgao_nome
FROM conselho JOIN orgao_nome USING (orgao_id)
ORDER BY orgao_id, data_fim DESC NULLS FIRST, orgao_nome.id DESC
