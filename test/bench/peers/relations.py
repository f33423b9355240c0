"""Correlates or clusters columns of a CSV file: relations.py correlate|cluster FILE COLUMNS [METHODS]."""

import itertools
import json
import sys
import time

import pandas

task, path, names, *rest = sys.argv[1:]
names = names.split(",")
if task == "correlate":
    from scipy import stats
else:
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import StandardScaler

table = pandas.read_csv(path, usecols=names)[names].apply(pandas.to_numeric, errors="coerce")


def correlate():
    functions = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}
    pairs = [table[list(pair)].dropna().to_numpy(float).T for pair in itertools.combinations(names, 2)]
    return [float(functions[method](x, y).statistic) for method in rest[0].split(",") for x, y in pairs]


def cluster():
    points = StandardScaler().fit_transform(table.dropna().to_numpy(float))
    return [KMeans(3, n_init=10, random_state=0).fit(points).inertia_]


start = time.perf_counter()
figures = correlate() if task == "correlate" else cluster()
print(json.dumps({"figures": figures, "seconds": time.perf_counter() - start}))
