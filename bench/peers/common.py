"""What the converting peers share. Each is called with a job file and a folder for its Parquets."""

import json
import multiprocessing
import os
import queue
import subprocess
import sys
import threading
import zipfile

ZSTD_LEVEL = 3
# Failed casts are counted in the same pass, through a column that compresses to nothing.
FAILED = "_failed"
CHUNK = 1 << 20


def chunks_of(path):
    """The unpacked bytes. Another thread or process unpacks while the caller works."""
    if path.endswith(".7z"):
        with subprocess.Popen(["7zz", "x", "-so", path], stdout=subprocess.PIPE) as unpacker:
            yield from iter(lambda: unpacker.stdout.read(CHUNK), b"")
        return
    ahead = queue.Queue(8)

    def read():
        archive = zipfile.ZipFile(path) if path.endswith(".zip") else None
        with archive.open(archive.namelist()[0]) if archive else open(path, "rb") as source:
            for chunk in iter(lambda: source.read(CHUNK), b""):
                ahead.put(chunk)
        ahead.put(None)

    threading.Thread(target=read).start()
    yield from iter(ahead.get, None)


def write_unpacked(path, target, to_utf8):
    with open(target, "wb") as out:
        for chunk in chunks_of(path):
            out.write(chunk.decode("latin-1").encode() if to_utf8 else chunk)


def run(convert):
    """Converts every file of the job: a single one here, and many on one process for each core."""
    with open(sys.argv[1]) as file:
        job = json.load(file)
    tasks = []
    for index, (path, dataset) in enumerate(job["files"]):
        os.makedirs(f"{sys.argv[2]}/{dataset}", exist_ok=True)
        tasks.append((path, job["tables"][dataset], f"{sys.argv[2]}/{dataset}/{index}.parquet"))
    if len(tasks) == 1:
        convert(*tasks[0], alone=True)
        return
    os.environ["POLARS_MAX_THREADS"] = "1"
    tasks.sort(key=lambda task: -os.path.getsize(task[0]))
    with multiprocessing.get_context("fork").Pool(len(os.sched_getaffinity(0)) if sys.platform == "linux" else None) as pool:
        pool.starmap(convert, tasks, chunksize=1 + len(tasks) // 100)
