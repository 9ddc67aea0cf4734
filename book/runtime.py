"""Python for the browser: Pyodide, the libraries and the course, with their bytecode.

Compiling is most of a cold start, so it is done here, by the same Python under Node.js.
"""

import gzip
import io
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from .fetch import BOOK, NODE_MODULES, cached, contents, node, wheels
from .folder import Files, files_in

PACKAGES = "/packages"  # Where worker.js unpacks them.
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
UNUSED = re.compile(r"/(tests?|f2py|_pyinstaller|include|static)/|\.data/")
# Of the standard library: terminals, servers, other processes, mail and XML, which no lesson needs.
# `help` does need the pager.
UNUSABLE = re.compile(
    r"_pyrepl/(?!__init__|pager)|(multiprocessing|xmlrpc|wsgiref|xml)/|"
    r"(pdb|doctest|mailbox|imaplib|smtplib|poplib|ftplib|turtle)\."
)
WIDGET_SCRIPTS = re.compile(r"nbextensions/(anywidget|jupyter-threejs)/index\.js$")


def unzipped(path: Path, wanted: Callable[[str], object] = bool) -> Files:
    """The wanted files of a zip."""
    with ZipFile(path) as archive:
        names = (name for name in archive.namelist() if wanted(name) and not name.endswith("/"))
        return {name: archive.read(name) for name in names}


def zipped(files: Mapping[str, bytes], method: int = ZIP_DEFLATED) -> bytes:
    """A zip without dates, so that the same files give the same bytes."""
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], method, 9)
    return file.getvalue()


def gzipped(files: Files) -> bytes:
    """A zip that is compressed as a whole, which makes it a tenth smaller than file by file."""
    return gzip.compress(zipped(files, ZIP_STORED), mtime=0)


def compiled(files: Files, place: str, keep_source: bool = False) -> Files:
    """The files with the browser's bytecode. `place` is where it will be unpacked."""
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        node("compile.js", {"folder": folder, "place": place, "keepSource": keep_source})
        result = files_in(Path(folder))
    return {n: c for n, c in result.items() if keep_source or not n.endswith(".py")}


def is_needed(name: str) -> bool:
    """Whether Python will ever open this file of a wheel."""
    return name.endswith((".py", ".so", ".json", "/METADATA")) and not UNUSED.search(name)


def python_files() -> Files:
    """All that stays the same from one build of the book to the next."""

    def make(folder: Path) -> None:
        print("Compiling Python for the browser. This takes a minute, once.", file=sys.stderr)
        pyodide, libraries = NODE_MODULES / "pyodide", Files()
        # Not every server has a type for .mjs, and a browser refuses a module without one.
        files = {name.replace(".mjs", ".js"): (pyodide / name).read_bytes() for name in PYODIDE}
        files["pyodide.js"] = files["pyodide.js"].replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
        for wheel in wheels():
            libraries |= unzipped(wheel, is_needed)
            for name, script in unzipped(wheel, WIDGET_SCRIPTS.search).items():
                files[f"{Path(name).parent.name}.js"] = script
        standard = unzipped(pyodide / "python_stdlib.zip", lambda n: not UNUSABLE.match(n))
        files["python_stdlib.zip"] = zipped(compiled(standard, "/lib/python"))
        files["libraries.gzip"] = gzipped(compiled(libraries, PACKAGES))
        for name, content in files.items():
            (folder / name).write_bytes(content)

    inputs = contents("package-lock.json", "wheels.txt", "runtime.py", "tools/compile.js")
    return files_in(cached("python", inputs, make))


def course_zip() -> bytes:
    """The package and the book's own Python. Their source stays, for solutions and tracebacks."""
    folders = {"course": BOOK.parent / "course", "in_browser": BOOK / "in_browser"}
    files = {
        f"{package}/{name}": content
        for package, folder in folders.items()
        for name, content in files_in(folder).items()
        if "__pycache__" not in name and not name.startswith(("cli/", "lecture/"))
    }

    def make(folder: Path) -> None:
        (folder / "course.gzip").write_bytes(gzipped(compiled(files, PACKAGES, keep_source=True)))

    return (
        cached("course", files | contents("package-lock.json", "runtime.py"), make) / "course.gzip"
    ).read_bytes()
