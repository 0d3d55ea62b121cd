"""A decompressed DBF, sliced into columns by NumPy and trimmed and cast by PyArrow, 131,072 records at a time."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from common import run
from dbf import arrow_type, open_writer, read_header

BATCH = 1 << 17
NO_TEXT = pa.scalar(None, pa.string())


def text_column(cells):
    rows, width = cells.shape
    cells = np.ascontiguousarray(cells)
    offsets = np.arange(0, (rows + 1) * width, width, dtype=np.int32)
    if cells.max() < 0x80:
        text = pa.StringArray.from_buffers(rows, pa.py_buffer(offsets), pa.py_buffer(cells))
    else:
        raw = pa.Array.from_buffers(pa.binary(), rows, [None, pa.py_buffer(offsets), pa.py_buffer(cells)]).dictionary_encode()
        text = pa.array([value.decode("cp1252") for value in raw.dictionary.to_pylist()]).take(raw.indices)
    text = pc.ascii_trim(text, " \0")
    filled = pc.greater(pc.binary_length(text), 0)
    return pa.StringArray.from_buffers(rows, *text.buffers()[1:], filled.buffers()[1])


def typed_column(text, kind, form):
    if kind == "date":
        return pc.strptime(text, form, "s", error_is_null=True).cast(pa.date32())
    try:
        return text.cast(arrow_type(kind))
    except pa.ArrowInvalid:
        pattern = r"^-?\d+$" if kind == "int64" else r"^-?\d*\.?\d+$"
        return pc.if_else(pc.match_substring_regex(text, pattern), text, NO_TEXT).cast(arrow_type(kind))


def convert(path, table, target, alone=False):
    with open(path, "rb") as file, open_writer(target, table["columns"]) as writer:
        records, length, fields = read_header(file)
        for done in range(0, records, BATCH):
            block = np.frombuffer(file.read(min(BATCH, records - done) * length), np.uint8).reshape(-1, length)
            if (deleted := block[:, 0] == ord("*")).any():
                block = block[~deleted]
            arrays, failed = [], np.zeros(len(block), np.int16)
            for column in table["columns"]:
                offset, width = fields[column["field"]]
                array = text = text_column(block[:, offset : offset + width])
                lost = None
                if column["type"] != "text":
                    if column["nulls"]:
                        text = pc.if_else(pc.is_in(text, pa.array(column["nulls"])), NO_TEXT, text)
                    array = typed_column(text, column["type"], column["format"])
                    if array.null_count > text.null_count:
                        lost = pc.and_(text.is_valid(), array.is_null())
                        failed += 0 if column.get("partial") else lost.to_numpy(zero_copy_only=False)
                arrays.append(array)
                if column.get("textName"):
                    arrays.append(pa.nulls(len(block), pa.string()) if lost is None else pc.if_else(lost, text, NO_TEXT))
            writer.write_batch(pa.record_batch([*arrays, pa.array(failed)], schema=writer.schema))


run(convert)
