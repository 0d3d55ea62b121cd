"""What the freshness and audit peers share: the current raw files with their digests, and the origins in a footer."""

import json
import os
import re

MANIFEST = ".manifest.json"
NAME = re.compile(r"(.*?)(?:@([0-9T]+))?(?:\.[a-z0-9]+)+")


def current_digests(raw):
    """By name. A digest comes from the manifest, if the file has its size and is no newer than it."""
    digests = {}
    for folder, _, names in os.walk(raw):
        newest = {}
        for name in names:
            if not name.endswith(MANIFEST):
                key, stamp = NAME.fullmatch(name).groups("")
                newest[key] = max(newest.get(key, ("", "")), (stamp, name))
        for _, name in newest.values():
            path = f"{folder}/{name}"
            with open(path + MANIFEST, "rb") as file:
                manifest, written = json.loads(file.read()), os.fstat(file.fileno()).st_mtime
            stat = os.stat(path)
            trusted = stat.st_size == manifest["size_bytes"] and stat.st_mtime <= written + 2
            digests[name] = manifest["sha256"] if trusted else None
    return digests


def origins_of(footer, rows):
    if b"quantilica.members" in footer:
        members = json.loads(footer[b"quantilica.members"]).values()
        return [(member["origin_file"], member["origin_sha256"], member["rows"]) for member in members]
    return [(footer[b"quantilica.origin_file"].decode(), footer[b"quantilica.origin_sha256"].decode(), rows)]


def files_under(lake):
    return [f"{folder}/{name}" for folder, _, names in os.walk(lake) for name in names]
