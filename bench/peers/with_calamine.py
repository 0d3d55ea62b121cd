"""Polars reads a workbook with calamine, infers the types from every row, and writes it as Parquet."""

import sys

import polars as pl
from common import ZSTD_LEVEL

source, target = sys.argv[1:]
pl.read_excel(source, engine="calamine", infer_schema_length=None).write_parquet(target, compression_level=ZSTD_LEVEL)
