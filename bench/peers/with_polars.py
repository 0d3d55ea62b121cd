"""Polars reads only UTF-8 from a plain file, so packed or Latin-1 text goes through scratch, as it is unpacked."""

import functools
import json
import os

from common import FAILED, ZSTD_LEVEL, run, write_unpacked


@functools.cache
def expressions(columns):
    import polars as pl

    casts, failures = [], []
    for column in json.loads(columns):
        value, kind = pl.col(column["name"]), column["type"]
        if column.get("trim"):
            value = value.str.strip_chars()
        if column.get("nulls"):
            value = pl.when(~value.is_in(column["nulls"])).then(value)
        typed = value
        if kind == "date":
            typed = value.str.to_date("%Y%m%d", strict=False)
        elif kind == "int64":
            typed = value.cast(pl.Int64, strict=False)
        elif kind != "text":
            typed = value.str.replace(",", ".", literal=True).cast(pl.Decimal(*map(int, kind[8:-1].split(","))), strict=False)
        if kind != "text":
            failures.append(value.is_not_null() & typed.is_null())
        casts.append(typed.alias(column["name"]))
    return [*casts, (pl.sum_horizontal(failures) if failures else pl.lit(0)).alias(FAILED)]


def convert(path, table, target, alone=False):
    import polars as pl

    names = [column["name"] for column in table["columns"]]
    options = {
        "separator": ";",
        "has_header": table["header"],
        "schema": dict.fromkeys(names, pl.String),
        "quote_char": '"' if table["quoted"] else None,
        "null_values": "" if table["quoted"] else None,
    }
    casts = expressions(json.dumps(table["columns"]))
    written = {"compression": "zstd", "compression_level": ZSTD_LEVEL}
    if not alone:
        with open(path, encoding=table["encoding"]) as file:
            pl.read_csv(file.read().encode(), **options).select(casts).write_parquet(target, **written)
        return
    source = path
    if table["encoding"] != "utf8" or not path.endswith(".csv"):
        source = f"{target}.csv"
        write_unpacked(path, source, table["encoding"] != "utf8")
    pl.scan_csv(source, **options).select(casts).sink_parquet(target, **written)
    if source != path:
        os.remove(source)


run(convert)
