"""What the DBF peers share."""

import struct

import pyarrow as pa
import pyarrow.parquet as pq
from common import FAILED, ZSTD_LEVEL


def read_header(file):
    """The record count and length, and each field's offset and width."""
    records, header_length, record_length = struct.unpack("<4xIHH20x", file.read(32))
    descriptors = file.read(header_length - 32)
    fields, offset = [], 1
    for at in range(0, len(descriptors) - 31, 32):
        if descriptors[at] == 0x0D:
            break
        fields.append((offset, descriptors[at + 16]))
        offset += descriptors[at + 16]
    return records, record_length, fields


def arrow_type(kind):
    simple = {"text": pa.string(), "int64": pa.int64(), "date": pa.date32(), "double": pa.float64()}
    return simple.get(kind) or pa.decimal128(*map(int, kind[8:-1].split(",")))


def open_writer(target, columns):
    fields = []
    for column in columns:
        fields.append((column["name"], arrow_type(column["type"])))
        if column.get("textName"):
            fields.append((column["textName"], pa.string()))
    schema = pa.schema([*fields, (FAILED, pa.int16())])
    return pq.ParquetWriter(target, schema, compression="zstd", compression_level=ZSTD_LEVEL, store_decimal_as_integer=True)
