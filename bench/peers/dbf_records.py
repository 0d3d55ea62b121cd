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
    "date": lambda cell: datetime.date(int(cell[:4]), int(cell[4:6]), int(cell[6:])),
}


def parse_record(record, readers):
    values, failed = [], 0
    for start, end, parse in readers:
        cell = record[start:end].strip(b" \0")
        try:
            values.append(parse(cell) if cell else None)
        except (ValueError, decimal.InvalidOperation):
            values.append(None)
            failed += 1
    values.append(failed)
    return values


def convert(path, table, target, alone=False):
    with open(path, "rb") as file, open_writer(target, table["columns"]) as writer:
        records, length, fields = read_header(file)
        readers = [
            (offset, offset + width, PARSERS.get(column["type"], lambda cell: decimal.Decimal(cell.decode())))
            for column in table["columns"]
            for offset, width in [fields[column["field"]]]
        ]
        for done in range(0, records, BATCH):
            read = (file.read(length) for _ in range(min(BATCH, records - done)))
            rows = [parse_record(record, readers) for record in read if record[0] != ord("*")]
            arrays = [pa.array(values, field.type) for values, field in zip(zip(*rows), writer.schema)]
            writer.write_batch(pa.record_batch(arrays, schema=writer.schema))


run(convert)
