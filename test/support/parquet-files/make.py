"""Writes the Parquet files beside it, which hold what DuckDB cannot write. Needs pyarrow."""

from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


def write(name, columns, **options):
    pq.write_table(pa.table(columns), Path(__file__).parent / f"{name}.parquet", **options)


write("durations", {
    "seconds": pa.array([360_061, None], pa.duration("s")),
    "milliseconds": pa.array([45_000, -1_250], pa.duration("ms")),
    "nanoseconds": pa.array([7, 2_000_500_000], pa.duration("ns")),
    "laps": pa.array([[{"n": 1, "took": 61_000_000}], None], pa.list_(pa.struct([("n", pa.int64()), ("took", pa.duration("us"))]))),
})
write("int96", {
    "near": pa.array([86_400_000_000_001, 86_400_000_000_002], pa.timestamp("ns")),
    "far": pa.array([253_402_214_400, None], pa.timestamp("s")),
}, use_deprecated_int96_timestamps=True)
write("wide-decimals", {
    "amount": pa.array([Decimal("-0.1")], pa.decimal256(76, 38)),
    "amounts": pa.array([[Decimal(3)]], pa.list_(pa.decimal256(45, 0))),
})
write("split-decimals", {"amount": pa.array([Decimal("1.5")])}, use_dictionary=False, column_encoding="BYTE_STREAM_SPLIT")
