"""DuckDB reads a plain file on all its threads, so a packed one goes through scratch. Row order is left free."""

import functools
import os

from common import FAILED, ZSTD_LEVEL, run, write_unpacked


@functools.cache
def connection(alone):
    import duckdb

    return duckdb.connect(config={"preserve_insertion_order": False, **({} if alone else {"threads": 1})})


def select_list(columns):
    casts, failures = [], []
    for column in columns:
        value, kind = column["name"], column["type"]
        if column.get("trim"):
            value = f"trim({value})"
        for token in column.get("nulls", []):
            value = f"nullif({value}, '{token}')"
        typed = value
        if kind == "date":
            typed = f"try_strptime({value}, '%Y%m%d')::DATE"
        elif kind == "int64":
            typed = f"TRY_CAST({value} AS BIGINT)"
        elif kind != "text":
            typed = f"TRY_CAST(replace({value}, ',', '.') AS {kind})"
        if kind != "text":
            failures.append(f"({value} IS NOT NULL AND {typed} IS NULL)::INTEGER")
        casts.append(f"{typed} AS {column['name']}")
    # Summed in pairs, because a chain of hundreds passes the limit on an expression's depth.
    while len(failures) > 1:
        failures = [f"({' + '.join(failures[at : at + 2])})" for at in range(0, len(failures), 2)]
    return ", ".join([*casts, f"{failures[0] if failures else 0} AS {FAILED}"])


def convert(path, table, target, alone=False):
    source, encoding = path, "utf-8" if table["encoding"] == "utf8" else "latin-1"
    if not path.endswith(".csv"):
        source, encoding = f"{target}.csv", "utf-8"
        write_unpacked(path, source, table["encoding"] != "utf8")
    columns = ", ".join(f"'{column['name']}': 'VARCHAR'" for column in table["columns"])
    quote = '"' if table["quoted"] else ""
    # The default buffer takes longer to allocate than a tiny file takes to read.
    buffer = "" if alone else ", buffer_size = 200000, max_line_size = 20000"
    read = f"""read_csv('{source}', auto_detect = false, delim = ';', quote = '{quote}', escape = '{quote}',
        header = {table["header"]}, encoding = '{encoding}', columns = {{{columns}}}, hive_partitioning = false{buffer})"""
    connection(alone).execute(
        f"""COPY (SELECT {select_list(table["columns"])} FROM {read})
        TO '{target}' (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL {ZSTD_LEVEL})"""
    )
    if source != path:
        os.remove(source)


run(convert)
