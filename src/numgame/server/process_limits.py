"""The system's limits on this process. Windows has neither of them, and no module `resource`."""

from contextlib import suppress
from importlib.util import find_spec

if _HAS_LIMITS := find_spec("resource") is not None:
    import resource


def allow_open_files(wanted: int) -> int:
    """Raises the limit as far as it may, and returns how many of the files can be open."""
    if not _HAS_LIMITS:
        return wanted
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(hard, wanted)
    if 0 <= soft < allowed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        except (ValueError, OSError):
            return soft
    return allowed


def limit_memory(most: int | None) -> None:
    """Not RLIMIT_AS, which would also count libraries and the mapped files of the cache."""
    if _HAS_LIMITS:
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(ValueError, OSError):  # the system's own limit is lower, and stays
            resource.setrlimit(resource.RLIMIT_DATA, (hard if most is None else most, hard))
