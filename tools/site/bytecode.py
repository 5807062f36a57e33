"""Compile beforehand the modules that every page imports, which halves the time that Python takes to start.

Bytecode belongs to one version of Python, so vendor.py runs this inside Pyodide. The other modules stay as source,
which is smaller.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile

IMPORTED = (
    "numpy.random",
    "jinja2",
    "dataclasses",
    "fractions",
    "pkgutil",
    "statistics",
    "html",
    "importlib.resources",
)


def compile_archives(folder: str) -> None:
    """Write the standard library and the packages to `folder`/compiled."""
    archives = [f"{folder}/node_modules/pyodide/python_stdlib.zip", f"{folder}/packages.zip"]
    with ZipFile(archives[1]) as packages:
        packages.extractall()
    for name in IMPORTED:
        import_module(name)
    for path in archives:
        with ZipFile(path) as old, ZipFile(f"{folder}/compiled/{path.rpartition('/')[2]}", "w") as new:
            for entry in old.infolist():
                name, content = entry.filename, old.read(entry)
                if name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in sys.modules:
                    # Twelve bytes of the header say which source it came from, and there will be none.
                    content = MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(content, name, "exec"))
                    entry.filename += "c"
                new.writestr(entry, content, ZIP_DEFLATED, 9)
