"""A profile's statistics in Polars. Usage: profile-polars.py FILE [DELIMITER ENCODING]

It looks for no patterns, histograms or mismatched cells, so it does less than Assay.
"""

import json
import sys

import polars as pl

path, delimiter, encoding = (sys.argv[1:] + [",", "utf8"])[:3]
table = pl.read_csv(path, separator=delimiter, encoding=encoding, try_parse_dates=True)


def statistics(name, dtype):
    values = pl.col(name)
    figures = {"countMissing": values.null_count(), "min": values.min(), "max": values.max()}
    if dtype == pl.String:
        lengths = values.str.len_chars()
        figures.update(minLength=lengths.min(), maxLength=lengths.max())
    if dtype.is_numeric():
        figures.update(
            sum=values.sum(),
            mean=values.mean(),
            stdDev=values.std(),
            q1=values.quantile(0.25, "linear"),
            median=values.median(),
            q3=values.quantile(0.75, "linear"),
            skewness=values.skew(bias=False),
            kurtosis=values.kurtosis(bias=False),
        )
    return pl.struct(**figures).alias(name)


def frequencies(name):
    counts = table.lazy().select(value=name).drop_nulls().group_by("value").len()
    times = pl.col("len")
    return counts.select(
        countDistinct=pl.len(),
        countUnique=(times == 1).sum(),
        entropy=times.entropy(base=2),
        topValues=pl.struct("value", "len").top_k_by("len", 10).implode(),
    )


columns = table.select(statistics(name, dtype) for name, dtype in table.schema.items()).row(0, named=True)
for name, counted in zip(table.columns, pl.collect_all(frequencies(name) for name in table.columns)):
    columns[name].update(counted.row(0, named=True))
# No row can repeat if some column never does.
keyed = any(column["countDistinct"] == table.height for column in columns.values())
duplicates = 0 if keyed else table.height - table.n_unique()
print(json.dumps({"countRows": table.height, "countDuplicateRows": duplicates, "variables": columns}, default=str))
