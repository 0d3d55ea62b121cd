"""Reads each manifest and each footer, and exits with an error unless the lake is up to date."""

import sys

import pyarrow.parquet as pq
from lake_scan import current_digests, files_under, origins_of

raw, lake = sys.argv[1:]
held = {}
for path in files_under(lake):
    if path.endswith(".parquet"):
        metadata = pq.read_metadata(path)
        held.update((name, digest) for name, digest, _ in origins_of(metadata.metadata, metadata.num_rows))
if not held or held != current_digests(raw):
    sys.exit("The lake is stale")
