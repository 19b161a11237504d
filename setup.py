"""Declares the extensions: one for each .pyx file under src/, and the runtime that they share."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

RUNTIME = "dice._runtime"  # Cython's own support code, which every extension would else repeat
CHECKED = os.environ.get("NUMGAME_CHECKED") == "1"
BUILD = Path("build/checked" if CHECKED else "build/cython")
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
CHECKS = ["-O1", "-g", "-fno-wrapv", "-DNUMGAME_CHECKED=1", *SANITIZERS]


def extension(name: str, source: Path, optimisation: str) -> Extension:
    headers = {*source.parent.glob("*.h"), *Path("src/dice/support").glob("*.h")}
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=["src"],
        depends=sorted(header.as_posix() for header in headers),
        # No -march: a wheel must run on any processor. Vector code is chosen at run time.
        extra_compile_args=CHECKS if CHECKED else [optimisation, "-g0"],
        extra_link_args=SANITIZERS if CHECKED else [],
    )


kernels = [
    extension(".".join(source.relative_to("src").with_suffix("").parts), source, "-O3")
    for source in sorted(Path("src").rglob("*.pyx"))
]
extensions = cythonize(
    [*kernels, extension(RUNTIME, Path("src/dice/_runtime.c"), "-O1")],
    build_dir=BUILD.as_posix(),
    include_path=["src"],
    shared_utility_qualified_name=RUNTIME,
    nthreads=os.cpu_count(),
    compiler_directives={
        "language_level": 3,
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
    },
)
# With the largest first, no core is left to finish one alone.
extensions.sort(key=lambda module: Path(module.sources[0]).stat().st_size, reverse=True)
setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
