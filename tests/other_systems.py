"""Pythons of other systems, with our wheel installed: Windows's under Wine, and Arm's under qemu.

They are kept in build/systems/, so only the first run downloads them.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from examples import ROOT

FOLDER = ROOT / "build/systems"
VERSION = "3.11"
ARM_LIBRARIES = Path("/usr/aarch64-linux-gnu")
FOR_TESTS = "pip", "pytest", "hypothesis", "httpx"
FOR_FILES = "pypdf", "pandas", "tzdata"

# Windows 10 has this library and Wine 8 does not. Extensions in Rust, such as pydantic's, need it.
RANDOM_BYTES = """
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
"""


def call(*command, folder=ROOT):
    """All three streams are pipes, since Python does not start under Wine with anything else."""
    done = subprocess.run(list(map(str, command)), cwd=folder, input=b"", capture_output=True)
    printed = done.stdout.decode(errors="replace")
    assert done.returncode == 0, printed[-40_000:] + done.stderr.decode(errors="replace")
    return printed


def need(*programs):
    if missing := [str(each) for each in programs if not shutil.which(each)]:
        pytest.skip(f"needs {', '.join(missing)}: see docs/install.md")


def wheel_for(system, version=VERSION):
    built = call(ROOT / ".ci/wheels", "--system", system, "--python", version, "--output", FOLDER)
    return Path(built.splitlines()[-1])


def windows():
    """The command that starts it."""
    need("micromamba", "wine", "winecfg")
    home = _python_of("win-64")
    # numpy needs parts of the C library that Wine's lacks, so Python's own copy is used.
    wine = "env", f"WINEPREFIX={FOLDER / 'wine'}", "WINEDEBUG=-all"
    if not (FOLDER / "wine").exists():
        call(*wine, "winecfg", "-v", "win10")
    python = [*wine, "WINEDLLOVERRIDES=ucrtbase=n,b", "wine", home / "python.exe"]
    wheel = f"{wheel_for('windows')}[server,pdf,parquet]"
    (source := FOLDER / "random_bytes.c").write_text(RANDOM_BYTES)
    zig = ROOT / "build/wheels/tools/bin/python", "-m", "ziglang", "cc", "-O3", "-shared", "-s"
    call(*zig, "-target", "x86_64-windows-gnu", source, "-o", home / "bcryptprimitives.dll")
    _install(python, wheel, home / "Lib/site-packages", "windows", *FOR_FILES)
    return ["env", "-u", "PYTHONPATH", *python]


def arm():
    """A script stands in for it, so that it can start itself again."""
    need("micromamba", "qemu-aarch64", ARM_LIBRARIES / "lib/ld-linux-aarch64.so.1")
    home = _python_of("linux-aarch64")
    (python := home / "bin/emulated").write_text(
        f'#!/bin/sh\nexec qemu-aarch64 -cpu cortex-a72 -L {ARM_LIBRARIES} -0 "$0" '
        f'"${{0%/*}}/python{VERSION}" "$@"\n'
    )
    python.chmod(0o755)
    packages = home / f"lib/python{VERSION}/site-packages"
    _install([python], wheel_for("linux-aarch64"), packages, "aarch64-manylinux_2_28")
    return ["env", "-u", "PYTHONPATH", python]


def _python_of(platform):
    if not (home := FOLDER / platform).exists():
        where = "--prefix", home, "--platform", platform, "--channel", "conda-forge"
        call("micromamba", "create", "--yes", "--no-pyc", *where, f"python={VERSION}")
    return home


def _install(python, wheel, packages, platform, *more):
    """uv fetches what the wheel needs, and the system's own pip then installs the wheel."""
    uv = sys.executable, "-m", "uv", "pip"
    place = "--python", sys.executable, "--target", packages
    system = "--python-platform", platform, "--python-version", VERSION
    call(*uv, "install", *place, *system, wheel, *FOR_TESTS, *more)
    call(*uv, "uninstall", *place, "numgame")
    relative = os.path.relpath(wheel, ROOT)  # which Windows can read too
    call(
        "env",
        "-u",
        "PYTHONPATH",
        *python,
        "-m",
        "pip",
        "install",
        "--no-index",
        "--no-compile",
        relative,
    )
