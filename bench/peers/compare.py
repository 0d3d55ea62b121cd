"""Exits with an error unless a peer wrote the same rows as Lagoa, and counted the same failed casts."""

import collections
import glob
import json
import sys

import duckdb
import pyarrow.parquet as pq
from common import FAILED

job_path, lake, peer = sys.argv[1:]
with open(job_path) as file:
    tables = json.load(file)["tables"]
connection = duckdb.connect()


def fingerprint(paths, names):
    """The row count and a sum of row hashes, so order does not matter. Columns go by hundreds to bound the memory."""
    sums = []
    for at in range(0, len(names), 100):
        row = ", ".join(f'"{name}"::VARCHAR' for name in names[at : at + 100])
        query = f"SELECT count(*), sum(hash({row})) FROM read_parquet(?, hive_partitioning = false, union_by_name = true)"
        sums.append(connection.execute(query, [paths]).fetchone())
    return sums


by_dataset = collections.defaultdict(list)
for name in tables:
    by_dataset[name.split("@")[0]].append(name)
for dataset, layouts in by_dataset.items():
    ours = glob.glob(f"{lake}/{dataset}/**/*.parquet", recursive=True)
    theirs = [path for layout in layouts for path in glob.glob(f"{peer}/{layout}/*.parquet")]
    names = sorted({column["name"] for layout in layouts for column in tables[layout]["columns"] if not column.get("partition")})
    if not ours or fingerprint(ours, names) != fingerprint(theirs, names):
        sys.exit(f"{dataset}: the values differ")
    footers = (pq.read_metadata(path).metadata for path in ours)
    our_failures = sum(sum(json.loads(footer.get(b"quantilica.cast_nulls", "{}")).values()) for footer in footers)
    (their_failures,) = connection.execute(f"SELECT sum({FAILED}) FROM read_parquet(?, union_by_name = true)", [theirs]).fetchone()
    if our_failures != their_failures:
        sys.exit(f"{dataset}: {our_failures} failed casts against {their_failures}")
