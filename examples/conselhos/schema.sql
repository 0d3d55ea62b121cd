-- Acts of public policy councils, as a transactional database keeps them.
CREATE TABLE orgao (
  id serial PRIMARY KEY,
  parent_id int REFERENCES orgao,
  codigo_siorg int UNIQUE,
  sigla varchar(30),
  criado_em timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE orgao_nome (
  id serial PRIMARY KEY,
  orgao_id int NOT NULL REFERENCES orgao,
  nome varchar(255) NOT NULL,
  data_inicio date, -- null: not verified
  data_fim date, -- null: the current name
  criado_em timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX ON orgao_nome (orgao_id) WHERE data_fim IS NULL;

CREATE TABLE conselho (
  orgao_id int PRIMARY KEY REFERENCES orgao,
  eh_participativo boolean NOT NULL,
  descricao text,
  criado_em timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE ato (
  id bigserial PRIMARY KEY,
  origem text NOT NULL CHECK (origem IN ('DOU', 'PLANILHA')),
  id_dou varchar(100),
  id_planilha int,
  ref_legal varchar(100),
  versao int NOT NULL DEFAULT 1 CHECK (versao >= 1),
  orgao_id int NOT NULL REFERENCES orgao,
  data_publicacao date NOT NULL,
  ementa text,
  conteudo text,
  criado_em timestamptz NOT NULL DEFAULT now(),
  CHECK (origem <> 'DOU' OR (id_dou IS NOT NULL AND conteudo IS NOT NULL)),
  CHECK (ementa IS NOT NULL OR conteudo IS NOT NULL),
  UNIQUE (id_dou, versao),
  UNIQUE (orgao_id, id_planilha)
);

CREATE TABLE tipologia (
  sigla varchar(10) PRIMARY KEY,
  nome text NOT NULL,
  descricao text NOT NULL
);

CREATE TABLE revisor (
  id serial PRIMARY KEY,
  nome varchar(150) NOT NULL,
  tipo text NOT NULL CHECK (tipo IN ('HUMANO', 'PIPELINE')),
  email text UNIQUE,
  criado_em timestamptz NOT NULL DEFAULT now()
);

-- Rows are only ever added.
CREATE TABLE classificacao (
  id bigserial PRIMARY KEY,
  ato_id bigint NOT NULL REFERENCES ato,
  tipologia_sigla varchar(10) NOT NULL REFERENCES tipologia,
  revisor_id int NOT NULL REFERENCES revisor,
  confianca numeric(4, 3) CHECK (confianca BETWEEN 0 AND 1),
  criado_em timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON classificacao (ato_id);

CREATE VIEW classificacao_vigente AS
SELECT DISTINCT ON (ato_id, revisor_id) *
FROM classificacao
ORDER BY ato_id, revisor_id, criado_em DESC, id DESC;
