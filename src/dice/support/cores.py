"""How many cores this process may keep busy."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import ceil


def usable_cores() -> int:
    """A container sees all the host's cores, so its quota counts too."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min([cores or 1, *cpu_quotas()]))


@cache
def cpu_quotas(root: str = "") -> tuple[int, ...]:
    """In cores, rounded up: the quota of this process's control group, and of each above it."""
    quotas = []
    for folder, names in _groups(root):
        with suppress(OSError, ValueError, ZeroDivisionError):  # no such file, or "max"
            quota, period = map(int, " ".join(_read(f"{folder}/{name}") for name in names).split())
            if quota > 0:
                quotas.append(ceil(quota / period))
    return tuple(quotas)


def _groups(root: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each folder that may hold a quota, with the files for it: cgroup version 2 or 1."""
    try:
        lines = _read(f"{root}/proc/self/cgroup").splitlines()
    except OSError:
        return
    for line in lines:
        controllers, _, path = line.partition(":")[2].partition(":")
        if controllers and "cpu" not in controllers.split(","):
            continue
        names = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
        parts = [part for part in path.split("/") if part]
        for depth in range(len(parts) + 1):  # in a container its own group may be mounted on top
            yield "/".join([f"{root}/sys/fs/cgroup", controllers, *parts[:depth]]), names


def _read(path: str) -> str:
    with open(path, encoding="utf-8", errors="surrogateescape") as file:
        return file.read()
