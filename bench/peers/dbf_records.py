"""A decompressed DBF, read record by record in Python, as the common DBF libraries do."""

import datetime
import decimal

import pyarrow as pa
from common import run
from dbf import open_writer, read_header

BATCH = 50_000
PARSERS = {
    "text": lambda cell: cell.decode("cp1252"),
    "int64": int,
    "double": float,
}


def parser_of(column):
    if column["type"] != "date":
        return PARSERS.get(column["type"], lambda cell: decimal.Decimal(cell.decode()))
    if column["format"] == "%d%m%Y":
        return lambda cell: datetime.date(int(cell[4:8]), int(cell[2:4]), int(cell[:2]))
    return lambda cell: datetime.date(int(cell[:4]), int(cell[4:6]), int(cell[6:]))


def parse_record(record, readers):
    values, failed = [], 0
    for start, end, parse, nulls, keeps_text, partial in readers:
        cell, lost = record[start:end].strip(b" \0"), None
        try:
            values.append(parse(cell) if cell and cell not in nulls else None)
        except (ValueError, decimal.InvalidOperation):
            values.append(None)
            lost = cell.decode("cp1252")
            failed += not partial
        if keeps_text:
            values.append(lost)
    values.append(failed)
    return values


def convert(path, table, target, alone=False):
    with open(path, "rb") as file, open_writer(target, table["columns"]) as writer:
        records, length, fields = read_header(file)
        readers = [
            (offset, offset + width, parser_of(column), nulls, column.get("textName"), column.get("partial"))
            for column in table["columns"]
            for offset, width in [fields[column["field"]]]
            for nulls in [{token.encode() for token in column["nulls"]}]
        ]
        for done in range(0, records, BATCH):
            read = (file.read(length) for _ in range(min(BATCH, records - done)))
            rows = [parse_record(record, readers) for record in read if record[0] != ord("*")]
            arrays = [pa.array(values, field.type) for values, field in zip(zip(*rows), writer.schema)]
            writer.write_batch(pa.record_batch(arrays, schema=writer.schema))


run(convert)
