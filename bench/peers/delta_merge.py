"""Merges a PostgreSQL table into a Delta table: streamed COPY, the checksum from the server, and deltalake's MERGE."""

import os
import sys
import threading

import psycopg2
import pyarrow as pa
from deltalake import DeltaTable, WriterProperties, write_deltalake
from pyarrow import csv

url, table, folder = sys.argv[1:]
TYPES = {
    "id": pa.int64(),
    "ano": pa.int32(),
    "orgao_id": pa.int32(),
    "data_publicacao": pa.date32(),
    "tipologia": pa.string(),
    "valor": pa.decimal128(12, 2),
    "conteudo": pa.string(),
}
columns = ", ".join(TYPES)
query = f"SELECT {columns}, md5(concat_ws('|', {columns})) AS checksum, now() AS atualizado_em FROM {table}"
types = {**TYPES, "checksum": pa.string(), "atualizado_em": pa.timestamp("us", "UTC")}
output, intake = os.pipe()


def fetch():
    with psycopg2.connect(url).cursor() as cursor, open(intake, "wb", buffering=1 << 20) as pipe:
        cursor.execute("SET TimeZone = 'UTC'")
        cursor.copy_expert(f"COPY ({query}) TO STDOUT (FORMAT csv, HEADER)", pipe)


threading.Thread(target=fetch, daemon=True).start()
rows = csv.open_csv(
    open(output, "rb"),
    read_options=csv.ReadOptions(block_size=8 << 20),
    parse_options=csv.ParseOptions(newlines_in_values=True),
    convert_options=csv.ConvertOptions(column_types=types, strings_can_be_null=True, quoted_strings_can_be_null=False),
)
zstd = WriterProperties(compression="ZSTD", compression_level=3)
if os.path.exists(os.path.join(folder, "_delta_log")):
    merge = DeltaTable(folder).merge(rows, "t.id = s.id", "s", "t", writer_properties=zstd)
    merge.when_matched_update_all("t.checksum <> s.checksum").when_not_matched_insert_all().execute()
else:
    write_deltalake(folder, rows, partition_by=["ano"], engine="rust", writer_properties=zstd)
sys.stdout.flush()
os._exit(0)
