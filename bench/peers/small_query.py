"""Runs one query on a folder of Parquets, and prints its rows as JSON."""

import json
import sys

import duckdb

folder, sql = sys.argv[1:]
connection = duckdb.connect()
connection.execute(f"CREATE VIEW bronze_table AS FROM read_parquet('{folder}/**/*.parquet')")
result = connection.execute(sql)
names = [column[0] for column in result.description]
print(json.dumps([dict(zip(names, row)) for row in result.fetchall()]))
