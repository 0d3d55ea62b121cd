"""Writes a lake with PyArrow, by the Quantilica standard alone.

usage: standard_lake.py RAW LAKE OPTIONS, where OPTIONS is a JSON object that may hold
  row_group_rows  cut the row groups of grouped files at this size, across members
  all_text        keep DBF numbers as text
  year_key        the name of Comex's partition key
"""

import hashlib
import json
import struct
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

raw, lake, options = Path(sys.argv[1]), Path(sys.argv[2]), json.loads(sys.argv[3])
NOW = "2026-01-01T00:00:00+00:00"
PART_ROWS = 20


def key_of(path):
    return path.stem.split("@")[0]


def origin_of(path):
    return {"origin_file": path.name, "origin_sha256": hashlib.sha256(path.read_bytes()).hexdigest()}


def describe(source, dataset, partition_types):
    ids = {"source_id": source, "dataset_id": dataset}
    folder = lake / source / dataset
    folder.mkdir(parents=True)
    descriptor = {
        **ids,
        "alias": dataset.replace("-", "_"),
        "layout_version": 1,
        "partition_keys": list(partition_types),
        "partition_types": partition_types,
        "partition_source": "file",
    }
    (folder / "_dataset.json").write_text(json.dumps(descriptor))
    return folder, {**ids, "lake.layout_version": "1", "converted_at": NOW}


def write(path, tables, footer, row_group_rows=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    schema = tables[0].schema.with_metadata({f"quantilica.{key}": value for key, value in footer.items()})
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        for table in [pa.concat_tables(tables)] if row_group_rows else tables:
            writer.write_table(table, row_group_size=row_group_rows)


def read_trade(path):
    names = path.read_text().split("\n", 1)[0].lower().split(";")
    types = {name: pa.int64() if name[:3] in ("qt_", "kg_", "vl_") else pa.string() for name in names}
    return pa.csv.read_csv(
        path,
        pa.csv.ReadOptions(column_names=names, skip_rows=1),
        pa.csv.ParseOptions(delimiter=";"),
        pa.csv.ConvertOptions(column_types=types),
    )


def read_dbf(path):
    data = path.read_bytes()
    count, start, length = struct.unpack_from("<IHH", data, 4)
    columns, offset = {}, start + 1
    for at in range(32, start - 1, 32):
        name, kind, width = struct.unpack_from("<11sc4xB", data, at)
        cells = pa.array(data[offset + row * length :][:width].decode("latin-1").strip() for row in range(count))
        is_number = kind == b"N" and not options.get("all_text")
        columns[name.rstrip(b"\0").decode().lower()] = cells.cast(pa.int64()) if is_number else cells
        offset += width
    return pa.table(columns)


def write_trade():
    year_key = options.get("year_key", "ano")
    folder, common = describe("comex", "exp", {year_key: "int"})
    for path in sorted(raw.glob("comex/exp/*.csv")):
        key, table = key_of(path), read_trade(path)
        parts = [table.slice(at, PART_ROWS) for at in range(0, len(table), PART_ROWS)]
        for number, part in enumerate(parts, 1):
            name = key if len(parts) == 1 else f"{key}-{number:03}"
            footer = {**common, "file_key": key, **origin_of(path)}
            write(folder / f"{year_key}={key[-4:]}" / f"{name}.parquet", [part], footer)


def write_admissions():
    folder, common = describe("datasus", "sih-rd", {"ano": "int", "mes": "varchar"})
    for month in sorted(raw.glob("datasus/sih-rd/*")):
        tables, members = [], {}
        for path in sorted(month.glob("*.dbf")):
            key, table = key_of(path), read_dbf(path)
            members[key] = {**origin_of(path), "rows": len(table), "converted_at": NOW, "uf": key[-2:]}
            for name, value in (("uf", key[-2:]), ("_origem", key)):
                table = table.append_column(name, pa.array([value] * len(table)))
            tables.append(table)
        group = f"sih-rd_{month.name}"
        footer = {**common, "file_key": group, "members": json.dumps(members), "member_columns": '["uf"]'}
        path = folder / f"ano={month.name[:4]}" / f"mes={month.name[4:]}" / f"{group}.parquet"
        write(path, tables, footer, options.get("row_group_rows"))


write_trade()
write_admissions()
