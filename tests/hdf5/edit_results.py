"""Makes edited copies of whole.h5, with right checksums: edit_results.py NAME=STATEMENT..."""

import shutil
import sys

import h5py
import numpy


def replace(file, name, *args, **options):
    options.setdefault("dtype", file[name].dtype)
    del file[name]
    file.create_dataset(name, *args, **options)


def set_field(dataset, field, value):
    rows = dataset[:]
    rows[field][-1] = value
    dataset[:] = rows


for argument in sys.argv[1:]:
    name, statement = argument.split("=", 1)
    with h5py.File(shutil.copy("whole.h5", name), "r+") as f:
        exec(statement, {"f": f, "numpy": numpy, "replace": replace, "set_field": set_field})
