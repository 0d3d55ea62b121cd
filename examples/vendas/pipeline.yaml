# yaml-language-server: $schema=../../dist/pipeline.schema.json
version: 1
description: >-
  A sales export. Its rows are generated, not real, and four of them are faulty on purpose:
  an amount that is not a number, an order without an id, a repeated order and a negative amount.

source:
  files: vendas-*.csv

schema_cast:
  columns:
    - { name: pedido_id, target_type: BIGINT, nullable: false, order: 0 }
    - { name: cliente_nome, target_type: TEXT, nullable: true, order: 1 }
    - { name: valor, target_type: DECIMAL, nullable: true, order: 2 }
    - { name: data_pedido, target_type: TIMESTAMP, nullable: true, order: 3 }

quality_gate:
  rules:
    - { rule: unique, columns: [pedido_id], action: reject }
    - { rule: range, column: valor, min: 0, action: warn }
    - { rule: failed_casts, max_share: 0.2, action: fail }
    - { rule: row_count, min: 1, action: fail }

lakehouse_writer:
  layer: bronze
  dataset: vendas
