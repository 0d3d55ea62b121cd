"""Polars reads a workbook with calamine, infers the types from every row, and writes it as Parquet."""

import sys

import polars
from common import ZSTD_LEVEL

source, target = sys.argv[1:]
frame = polars.read_excel(source, engine="calamine", infer_schema_length=None)
frame.write_parquet(target, compression="zstd", compression_level=ZSTD_LEVEL)
