-- Generated data: no council, act or classification here is real.
INSERT INTO tipologia VALUES
  ('DEF', 'Definição', 'Define a política'),
  ('FISC', 'Fiscalização', 'Acompanha e fiscaliza'),
  ('GEST', 'Gestão', 'Trata da administração'),
  ('AUTO', 'Autorregulação', 'Regula o próprio conselho'),
  ('IP', 'Instâncias participativas', 'Trata de outras instâncias'),
  ('99', 'Outra', 'Nenhuma das anteriores');

INSERT INTO revisor (nome, tipo) VALUES ('Regra gerada', 'PIPELINE'), ('Curadoria gerada', 'HUMANO');

INSERT INTO orgao (codigo_siorg, sigla) SELECT 900000 + n, 'CG' || n FROM generate_series(1, 8) n;
INSERT INTO conselho (orgao_id, eh_participativo) SELECT id, id <> 7 FROM orgao;
INSERT INTO orgao_nome (orgao_id, nome, data_inicio)
SELECT id, 'Conselho Gerado ' || id, CASE id WHEN 1 THEN DATE '2008-01-01' END FROM orgao;
INSERT INTO orgao_nome (orgao_id, nome, data_fim) VALUES (1, 'Comissão Gerada 1', '2007-12-31');

-- 175 acts from a spreadsheet, over eleven years.
INSERT INTO ato (origem, id_planilha, ref_legal, orgao_id, data_publicacao, ementa, conteudo)
SELECT 'PLANILHA', n, 'Resolução gerada ' || n, 1 + n % 8,
  make_date((ARRAY[2003, 2004, 2005, 2006, 2007, 2008, 2009, 2011, 2013, 2016, 2017])[1 + n % 11], 1 + n % 4 * 3, 10 + n % 2),
  'Dispõe sobre o tema gerado ' || n % 23 || '.',
  (SELECT string_agg('Art. ' || artigo || ' Fica aprovada a medida ' || left(md5(n || '.' || artigo), 12) || '.', ' ')
   FROM generate_series(1, 10 + n % 50) artigo)
FROM generate_series(1, 175) n;

-- 40 from the gazette, in 2020. Councils 1 to 3 publish until October, and 4 and 5 stop in March.
INSERT INTO ato (origem, id_dou, orgao_id, data_publicacao, conteudo)
SELECT 'DOU', 'gerado-' || n, 1 + n % 5, make_date(2020, CASE WHEN n % 5 < 3 THEN 3 + n % 8 ELSE 1 + n % 3 END, 15),
  (SELECT string_agg('<p class="artigo">Art. ' || artigo || ' Registre-se ' || left(md5(artigo || '.' || n), 12) || '.</p>', '')
   FROM generate_series(1, 20 * n) artigo)
FROM generate_series(1, 40) n;

INSERT INTO classificacao (ato_id, tipologia_sigla, revisor_id, confianca)
SELECT id, (ARRAY['DEF', 'GEST', 'FISC', 'DEF', 'AUTO', 'IP', '99'])[1 + id % 7], 1, 0.5 + id % 50 / 100.0 FROM ato;
INSERT INTO classificacao (ato_id, tipologia_sigla, revisor_id) SELECT id, 'GEST', 2 FROM ato WHERE id % 10 = 0;
