#!/usr/bin/env python3
"""Reads a libtiming result with h5py alone: read_result.py FILE

docs/file-format.md has the schema.
"""

import sys

import h5py

TOP = 5


def texts(dataset: h5py.Dataset) -> list[str]:
    """Text may hold any bytes, so this escapes what a terminal should not get."""
    decoded = [raw.decode(errors="backslashreplace") for raw in dataset[:]]
    return [text if text.isprintable() else ascii(text) for text in decoded]


def print_timers(result: h5py.File, names: list[str]) -> None:
    """The statistics over ranks: a record for each timer."""
    total = result["timers/statistics/total"][:]
    for timer in (-total["max"]).argsort(kind="stable")[:TOP]:
        row = total[timer]
        print(f"{names[timer]}: mean {row['mean'] / 1e9:.3f} s, "
              f"max {row['max'] / 1e9:.3f} s on rank {row['max_rank']}")


def print_ranks(result: h5py.File, names: list[str]) -> None:
    """The timer with the most self time, on its slowest ranks."""
    timer = (-result["timers/statistics/self"]["max"]).argsort(kind="stable")[0]
    hosts = dict(zip(result["ranks/rank"][:], texts(result["ranks/host"])))
    times = result["timers/per_rank/self"][timer]
    for rank in (-times).argsort(kind="stable")[:TOP]:
        if times[rank] >= 0:
            print(f"{names[timer]} on rank {rank} ({hosts[rank]}): self {times[rank] / 1e9:.3f} s")


def print_callers(result: h5py.File, names: list[str], rank: int) -> None:
    """One rank's costliest edges."""
    callers, callees = result["edges/caller"][:], result["edges/callee"][:]
    times = result["edges/per_rank/total"][:, rank]
    same = times == result["edges/per_rank"].attrs["same_as_timer"]
    times[same] = result["timers/per_rank/total"][:, rank][callees[same]]
    for edge in (-times).argsort(kind="stable")[:TOP]:
        if times[edge] >= 0:
            print(f"{names[callers[edge]]} > {names[callees[edge]]} on rank {rank}: "
                  f"{times[edge] / 1e9:.3f} s")


def main(path: str) -> None:
    with h5py.File(path, "r", locking=False) as result:
        if result.attrs.get("format") != b"libtiming" or result.attrs["format_version"] != 1:
            sys.exit(f"{path} is not a libtiming result of format 1")
        metadata = dict(zip(texts(result["metadata/key"]), texts(result["metadata/value"])))
        print(f"{metadata.get('program', '?')} on {result.attrs['ranks']} ranks")
        names = texts(result["timers/name"])
        # A metric that was not measured has no dataset.
        if "timers/statistics/total" in result:
            print_timers(result, names)
        if "timers/per_rank/self" in result:
            print_ranks(result, names)
        if "edges/per_rank/total" in result:
            print_callers(result, names, rank=result["index/rank"][0])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
