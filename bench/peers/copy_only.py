"""The floor of a Delta sync: the server hashes every row and sends the named columns, which nobody keeps."""

import os
import sys

import psycopg2

url, table, columns = sys.argv[1:]
with psycopg2.connect(url).cursor() as cursor, open(os.devnull, "wb") as nowhere:
    cursor.execute("SET jit = off")
    if columns != "*":
        cursor.execute("SET parallel_tuple_cost = 0")
    checksum = "md5(concat(id, ano, orgao_id, data_publicacao, tipologia, valor, conteudo))"
    cursor.copy_expert(f"COPY (SELECT {columns}, {checksum} FROM {table}) TO STDOUT (FORMAT binary)", nowhere)
