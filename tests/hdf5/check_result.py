"""Checks what docs/file-format.md promises to a reader with h5py alone: check_result.py FILE"""

import sys

import h5py
import numpy


def check_dataset(name, dataset):
    if not isinstance(dataset, h5py.Dataset):
        return
    compact = dataset.id.get_create_plist().get_layout() == h5py.h5d.COMPACT
    assert compact or dataset.fletcher32, name
    assert dataset[...].dtype.kind in "iSV", name
    if "/statistics/" in name or "/per_rank/" in name:
        assert dataset.attrs["unit"] in (b"ns", b"1", b"B", b"uJ"), name
        assert dataset.attrs["description"], name


def check_statistics(result, table, timers):
    for metric, dataset in result[table]["per_rank"].items():
        values = dataset[:]
        values = numpy.where(values == -2, result["timers/per_rank"][metric][:][timers], values)
        assert (values[result[table]["position"][:] == -1] == -1).all()
        known = numpy.ma.masked_equal(values, -1)
        stored = result[table]["statistics"][metric][:]
        assert (stored["ranks"] == known.count(axis=1)).all()
        for field, method in ("min", known.min), ("max", known.max), ("sum", known.sum), \
                ("mean", known.mean), ("stddev", known.std):
            expected = method(axis=1).astype(float).filled(numpy.nan)
            numpy.testing.assert_allclose(stored[field], expected, rtol=1e-12)


with h5py.File(sys.argv[1], "r") as file:
    file.visititems(check_dataset)
    check_statistics(file, "timers", slice(None))
    check_statistics(file, "edges", file["edges/callee"][:])
    check_statistics(file, "paths", file["paths/timer"][:])
print("fine")
