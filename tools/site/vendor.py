"""What the site takes from npm and PyPI, at pinned versions, fetched once into a cache under build/."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path

HERE = Path(__file__).parent
CACHE = HERE.parents[1] / "build" / "site-cache"
RECIPE = ("package.json", "package-lock.json", "wheels.txt", "bytecode.py", "vendor.py")
# The Python and the binary interface of the Pyodide in package.json, and the platform of MarkupSafe's wheel.
TARGET = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64"]
# Nearly half of NumPy's wheel is for its developers and for compilers.
UNUSED = re.compile(r"/(tests|f2py|include|_examples|_pyinstaller)/|\.(pyi|pxd|c|a)$|-linux-gnu\.so$")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
TYPEFACES = {"source-serif-4": ("wght.css", "wght-italic.css"), "source-sans-3": ("wght.css",)}

Files = Mapping[str, bytes]


def zipped(files: Files) -> bytes:
    """An archive whose bytes depend on the files alone, so that browsers keep it from one build to the next."""
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"The site's build needs Node.js with npm, and found no {name} on PATH.")


def _node(script: str, folder: Path, given: object = None) -> str:
    """What a script prints. It finds the npm packages of `folder`, and has `given` as a constant."""
    command = [_program("node"), "--input-type=module"]
    source = f"const given = {json.dumps(given)}; {script}"
    return subprocess.run(
        command, input=source, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def _fetch(folder: Path) -> None:
    print("Fetching Pyodide, KaTeX and the fonts from npm, and the wheels from PyPI.", flush=True)
    for name in RECIPE:
        shutil.copy(HERE / name, folder)
    npm = [_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(npm, cwd=folder, check=True)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", *TARGET]
    subprocess.run([*pip, "--requirement=wheels.txt", "--dest=wheels"], cwd=folder, check=True)
    files: dict[str, bytes] = {}
    for path in (folder / "wheels").iterdir():
        with zipfile.ZipFile(path) as wheel:
            files |= {
                name: wheel.read(name) for name in wheel.namelist() if name[-1] != "/" and not UNUSED.search(name)
            }
    (folder / "packages.zip").write_bytes(zipped(files))
    (folder / "compiled").mkdir()
    script = """import {loadPyodide} from "pyodide"; const python = await loadPyodide();
        python.mountNodeFS("/fetched", "."); python.runPython(given + "compile_archives('/fetched')");"""
    _node(script, folder, (HERE / "bytecode.py").read_text("utf-8"))


@cache
def fetched() -> Path:
    """The folder that holds it all. A fetch that fails half way leaves nothing behind."""
    recipe = b"".join((HERE / name).read_bytes() for name in RECIPE)
    folder = CACHE / hashlib.sha256(recipe).hexdigest()[:12]
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (part := Path(scratch, "part")).mkdir()
            _fetch(part)
            part.rename(folder)
    return folder


def python() -> Files:
    """Pyodide, and the packages that the course imports, each with its licence inside."""
    package = fetched() / "node_modules" / "pyodide"
    # Some hosts know no type for .mjs, and a browser then refuses the script.
    files = {name.replace(".mjs", ".js"): (package / name).read_bytes() for name in PYODIDE}
    return files | {path.name: path.read_bytes() for path in (fetched() / "compiled").iterdir()}


def fonts() -> Files:
    """The text's and the formulas' fonts, with their licences, and fonts.css to declare them."""
    modules = fetched() / "node_modules"
    sheets = [modules / "@fontsource-variable" / face / name for face, names in TYPEFACES.items() for name in names]
    sheets.append(modules / "katex" / "dist" / "katex.min.css")
    files = {"fonts.css": b"\n".join(sheet.read_bytes() for sheet in sheets)}
    for sheet in sheets:
        for name in re.findall(r"url\((?:\./)?([^)]+\.woff2)\)", sheet.read_text("utf-8")):
            files[name] = (sheet.parent / name).read_bytes()
    for package in (modules / "katex", *(modules / "@fontsource-variable").iterdir()):
        files[f"LICENSE-{package.name}.txt"] = (package / "LICENSE").read_bytes()
    return files


@cache
def formula(tex: str, display: bool) -> str:
    """A formula as HTML, with MathML for screen readers."""
    script = 'import katex from "katex"; process.stdout.write(katex.renderToString(...given))'
    return _node(script, fetched(), [tex, {"displayMode": display, "strict": False}])
