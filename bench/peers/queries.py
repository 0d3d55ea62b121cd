"""Times the same DuckDB queries on two folders of Parquets, in turn, and prints the median seconds of each."""

import json
import statistics
import sys
import time

import duckdb

queries = json.loads(sys.argv[1])
timings = {folder: [] for folder in sys.argv[2:]}
for _ in range(7):
    for folder, seconds in timings.items():
        connection = duckdb.connect()
        connection.execute(f"CREATE VIEW t AS FROM read_parquet('{folder}/**/*.parquet', hive_partitioning = false)")
        start = time.perf_counter()
        for query in queries:
            connection.execute(query).fetchall()
        seconds.append(time.perf_counter() - start)
print(json.dumps([statistics.median(seconds) for seconds in timings.values()]))
