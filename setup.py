"""Declares the extensions: one for each .pyx file under src/."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("NUMGAME_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# No -march: a wheel must run on any processor. Vector code is chosen at run time.
FLAGS = (
    ["-O1", "-g", "-fno-wrapv", "-DNUMGAME_CHECKED=1", *SANITIZERS] if CHECKED else ["-O3", "-g0"]
)


def headers(source: Path) -> list[Path]:
    return sorted({*source.parent.glob("*.h"), *Path("src/dice/support").glob("*.h")})


extensions = [
    Extension(
        ".".join(source.relative_to("src").with_suffix("").parts),
        [source.as_posix()],
        include_dirs=["src"],
        depends=[header.as_posix() for header in headers(source)],
        extra_compile_args=FLAGS,
        extra_link_args=SANITIZERS if CHECKED else [],
    )
    for source in sorted(Path("src").rglob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
