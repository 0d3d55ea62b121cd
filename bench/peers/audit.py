"""The audit's checks in PyArrow, on one process for each core: footers, pages, structure, provenance and coverage."""

import collections
import json
import multiprocessing
import os
import sys

import pyarrow.parquet as pq
from lake_scan import current_digests, files_under, origins_of


def inspect(path):
    file = pq.ParquetFile(path, page_checksum_verification=True)
    footer, rows = file.metadata.metadata, file.metadata.num_rows
    # As in Lagoa by default, the pages that are read are those of one column of the last row group.
    file.reader.read_row_group(file.num_row_groups - 1, column_indices=[0], use_threads=False)
    origins = origins_of(footer, rows)
    counts = [int(footer[b"lagoa.rows_" + name]) for name in (b"read", b"written", b"rejected")]
    dropped = sum(json.loads(footer[b"lagoa.rows_dropped"]).values())
    adds_up = rows == counts[1] == sum(origin[2] for origin in origins) and counts[0] == rows + counts[2] + dropped
    return origins if adds_up else None


raw, lake, *processes = sys.argv[1:]
paths = files_under(lake)
parquets = [path for path in paths if path.endswith(".parquet")]
with multiprocessing.get_context("fork").Pool(*map(int, processes)) as pool:
    inspected = pool.map_async(inspect, parquets, chunksize=200)
    digests = current_digests(raw)
    inspected = inspected.get()

layouts = collections.defaultdict(set)
for path in parquets:
    source, dataset, *folders, _ = os.path.relpath(path, lake).split("/")
    layouts[source, dataset].add(tuple(folder.split("=")[0] for folder in folders))
held = [(name, digest) for origins in inspected for name, digest, _ in origins or []]
sound = None not in inspected and not any(path.endswith(".tmp") for path in paths) and all(len(keys) == 1 for keys in layouts.values())
if not (sound and held and len(held) == len(digests) and dict(held) == digests):
    sys.exit("The lake fails the audit")
