"""Builds the course as a JupyterLite site, from notebooks/ and the configuration in lite/."""

import json
import shutil
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION

from .front_page import write_front_page

ROOT = Path(__file__).parents[1]
INSTALLED = Path(sys.prefix, "share", "jupyter", "labextensions")
KERNEL = "@jupyterlite/pyodide-kernel-extension"
# What the tttlab command adds to JupyterLab goes into the site too.
FOR_LAB = ROOT / "tttlab" / "cli" / "jupyter"
CUSTOM_CSS = FOR_LAB / "custom" / "custom.css"
ANSWERS_EXTENSION = FOR_LAB / "labextensions" / "tttlab-answers"
# Named one by one, so that whatever else is installed here stays out of the site.
EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
# What the widgets need and Pyodide lacks, in the versions that go with those extensions.
WHEELS = ("anywidget", "comm", "ipywidgets", "psygnal")
# The kernel reads a wheel's address from its own folder, extensions/KERNEL/static/.
KERNEL_TO_WHEELS = "../../../../pypi/"


def download_wheels(requirements: list[str], folder: Path) -> None:
    pure = ["--no-deps", "--only-binary=:all:", "--platform=any"]
    pure.append(f"--python-version={PYODIDE_PYTHON_VERSION}")
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *pure, "--dest", folder, *requirements], check=True)


def new_wheel(folder: Path, name: str, number: str) -> ZipFile:
    wheel = ZipFile(folder / f"{name}-{number}-py3-none-any.whl", "w", ZIP_DEFLATED)
    about = f"{name}-{number}.dist-info"
    wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n")
    wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
    return wheel


def write_our_wheel(folder: Path) -> None:
    """Unlike the usual wheel it has no lessons, and asks for no server, which cannot run there."""
    name = f"tttlab-{version('tttlab')}"
    with new_wheel(folder, "tttlab", version("tttlab")) as wheel:
        for file in sorted((ROOT / "tttlab").rglob("*.*")):
            if file.is_file() and file.suffix != ".pyc":
                wheel.write(file, file.relative_to(ROOT))
        wheel.write(ROOT / "lite" / "startup.py", "tttlab_startup.py")
        wheel.write(ROOT / "lite" / "output_limit.py", "tttlab_output_limit.py")
        wheel.writestr(f"{name}.data/data/etc/ipython/startup/tttlab.py", "import tttlab_startup")


def write_lean_kernel(folder: Path) -> None:
    """The kernel's own wheel, made to run lite/lean.py first, and an empty one in jedi's place."""
    [original] = (INSTALLED / KERNEL / "static" / "pypi").glob("pyodide_kernel-*.whl")
    with ZipFile(original) as old, ZipFile(folder / original.name, "w", ZIP_DEFLATED) as wheel:
        for name in old.namelist():
            first = b"from . import lean\n" if name == "pyodide_kernel/__init__.py" else b""
            wheel.writestr(name, first + old.read(name))
        wheel.write(ROOT / "lite" / "lean.py", "pyodide_kernel/lean.py")
    new_wheel(folder, "jedi", "0").close()


def name_by_content(wheel: Path) -> Path:
    """Adds a build tag, so that no browser's cache holds another wheel under this one's name."""
    with ZipFile(wheel) as archive:
        checksums = [(file.filename, file.CRC) for file in archive.infolist()]
    tag = "0" + sha256(repr(checksums).encode()).hexdigest()[:12]  # It must begin with a digit.
    return wheel.rename(wheel.with_name(wheel.name.replace("-py3-", f"-{tag}-py3-")))


def never_cache_the_settings(site: Path) -> None:
    """They name the wheels, so a cached copy would run a republished lesson on the old package."""
    loader = site / "config-utils.js"
    code = loader.read_text("utf-8")
    if "fetch(liteUrl)" not in code:
        raise RuntimeError(f"JupyterLite has changed how {loader.name} fetches its settings.")
    code = code.replace("fetch(liteUrl)", "fetch(liteUrl, { cache: 'no-cache' })")
    loader.write_text(code, "utf-8")


def copy_lessons(folder: Path) -> None:
    folder.mkdir()
    for lesson in (ROOT / "notebooks").glob("*.ipynb"):
        book = nbformat.read(lesson, 4)
        # With any other name, a dialog asks the student to choose a kernel.
        book.metadata.kernelspec.update(name="python", display_name="Python (Pyodide)")
        # A student's copy keeps this, and so the page can tell that it is of an older lesson.
        sources = json.dumps([cell.source for cell in book.cells])
        book.metadata.tttlab_edition = sha256(sources.encode()).hexdigest()[:12]
        for cell in book.cells:
            if cell.cell_type == "code":
                cell.metadata.trusted = True  # Saved widgets show only if every cell is.
        # Not nbformat.write, whose lists of lines JupyterLite does not join up in outputs.
        (folder / lesson.name).write_text(json.dumps(book))


def build(site: Path) -> None:
    with TemporaryDirectory() as scratch:
        source = Path(shutil.copytree(ROOT / "lite", Path(scratch, "lite")))
        copy_lessons(source / "files")
        (source / "index.html").unlink()  # It is a template, which is filled in below.
        (source / "pypi").mkdir()
        write_our_wheel(source / "pypi")
        write_lean_kernel(source / "pypi")
        for wheel in list((source / "pypi").iterdir()):
            name_by_content(wheel)
        download_wheels([f"{name}=={version(name)}" for name in WHEELS], source / "pypi")
        shutil.copy(CUSTOM_CSS, source / "extension" / "static")

        # The kernel loads the wheels as it starts, so no notebook needs a cell that installs them.
        config = json.loads((source / "jupyter-lite.json").read_bytes())
        kernel = config["jupyter-config-data"]["litePluginSettings"][f"{KERNEL}:kernel"]
        wheels = sorted(KERNEL_TO_WHEELS + wheel.name for wheel in (source / "pypi").iterdir())
        kernel["loadPyodideOptions"]["packages"] += wheels
        kernel["pyodideUrl"] = f"{PYODIDE_CDN_URL}/pyodide.mjs"  # The plug-in needs to know it too.
        (source / "jupyter-lite.json").write_text(json.dumps(config))

        folders = [source / "extension", ANSWERS_EXTENSION]
        folders += [INSTALLED / name for name in EXTENSIONS]
        extensions = [f"--LiteBuildConfig.federated_extensions={each}" for each in folders]
        lite = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir=built"]
        ended = subprocess.run([*lite, *extensions], cwd=source, capture_output=True, text=True)
        if ended.returncode:
            raise RuntimeError(f"JupyterLite could not build it:\n{ended.stdout}{ended.stderr}")
        never_cache_the_settings(source / "built")
        write_front_page(source / "built")
        shutil.copy(source / "404.html", source / "built")
        if site.exists():
            shutil.rmtree(site)
        shutil.move(source / "built", site)


if __name__ == "__main__":
    build(ROOT / "site")
    print("The site is in site/. To see it: python3 -m http.server --bind 127.0.0.1 -d site")
