"""A copy of Pyodide that starts in half the time, as its first modules are already compiled."""

import shutil
import subprocess

from tests.web.static_host import RUNTIME

# Only Pyodide's own Python can write its bytecode.
COMPILE = """
import py_compile, sys, zipfile
files = {getattr(module, "__file__", None) or "" for module in sys.modules.values()}
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
with zipfile.ZipFile("/runtime/python_stdlib.zip", "a") as archive:
    for name in {file.partition(".zip/")[2] for file in files} - {""}:
        compiled = py_compile.compile(archive.extract(name, "/tmp"), invalidation_mode=mode)
        archive.write(compiled, name + "c")
"""
IN_PYODIDE = """import("./pyodide.mjs").then(async ({ loadPyodide }) => {
    const pyodide = await loadPyodide();
    pyodide.mountNodeFS("/runtime", process.cwd());
    pyodide.runPython(process.argv[1]);
})"""


def quick_runtime(folder):
    shutil.copytree(RUNTIME, folder, dirs_exist_ok=True)
    subprocess.run(["node", "--eval", IN_PYODIDE, COMPILE], cwd=folder, check=True)
    return folder
