"""DuckDB infers the types from every row of a CSV, and writes it as Parquet."""

import sys

import duckdb
from common import ZSTD_LEVEL

source, target = sys.argv[1:]
duckdb.connect(config={"preserve_insertion_order": False}).execute(
    f"""COPY (FROM read_csv('{source}', sample_size = -1))
    TO '{target}' (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL {ZSTD_LEVEL})"""
)
