"""Has deltalake read each version that a JSON list names, and prints where it disagrees with the expected rows."""
import json
import os
import sys
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from deltalake import DeltaTable, QueryBuilder


def rows_of(table, schema):
    return Counter(repr(row) for row in table.select(schema.names).cast(schema).to_pylist())


def select(fusion, where):
    return pa.table(fusion.execute(f"SELECT * FROM t WHERE {where}").read_all())


def literal(value):
    kind = value.type
    if pa.types.is_timestamp(kind):
        zone = 'Some("UTC")' if kind.tz else "None"
        return f"arrow_cast({value.cast(pa.int64())}, 'Timestamp(Microsecond, {zone})')"
    if pa.types.is_decimal(kind):
        return f"CAST('{value.as_py():f}' AS DECIMAL({kind.precision}, {kind.scale}))"
    text = value.cast(pa.string()).as_py().replace("'", "''")
    names = {"float": "Float32", "double": "Float64", "date32[day]": "Date32", "string": "Utf8", "bool": "Boolean"}
    return f"arrow_cast('{text}', '{names.get(str(kind), str(kind).capitalize())}')"


def filters(expected, later_columns):
    """A wrong bound or null count hides a row from one of these."""
    for name, column in zip(expected.column_names, expected.columns):
        # deltalake takes a dot in a name for a path into a struct.
        if pa.types.is_nested(column.type) or pa.types.is_binary(column.type) or "." in name:
            continue
        quoted = '"' + name.replace('"', '""') + '"'
        if column.null_count:
            yield f"{quoted} IS NULL", pc.field(name).is_null(), name not in later_columns
        for value in set(pc.min_max(column).values()):
            # The engines differ on NaN and on the sign of zero, whatever the statistics say.
            if value.is_valid and not (pa.types.is_floating(value.type) and not abs(value.as_py()) > 0):
                yield f"{quoted} = {literal(value)}", pc.field(name) == value, True


def faults(directory, version, path):
    delta = DeltaTable(directory, version=version)
    fusion = QueryBuilder().register("t", delta)
    dataset = delta.to_pyarrow_dataset()
    expected = pq.read_table(path).cast(dataset.schema)
    # Through PyArrow, deltalake finds no null in a file that is older than the column, in its own tables too.
    stored = [set(fragment.physical_schema.names) for fragment in dataset.get_fragments()]
    later_columns = {name for name in dataset.schema.names if any(name not in names for names in stored)}
    later_columns -= set(delta.metadata().partition_columns)
    for where, expression, suits_pyarrow in [("true", pc.scalar(True), True), *filters(expected, later_columns)]:
        wanted = rows_of(expected.filter(expression), dataset.schema)
        results = {"DataFusion": select(fusion, where)}
        if suits_pyarrow:
            results["PyArrow"] = dataset.to_table(filter=expression)
        for engine, found in results.items():
            if rows_of(found, dataset.schema) != wanted:
                yield f"{engine} gives {found.num_rows} rows, not these {wanted.total()}, where {where[:200]}"


found = []
for directory, version, path in json.load(open(sys.argv[1])):
    try:
        found += [f"{directory}@{version}: {fault}" for fault in faults(directory, version, path)]
    except BaseException as error:
        found.append(f"{directory}@{version}: {error!r}"[:400])
print(json.dumps(found), flush=True)
# Arrow's threads can abort the interpreter while it shuts down.
os._exit(0)
