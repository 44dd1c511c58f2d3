"""Run or check Token Trail from a clone, on Windows, macOS or Linux. It installs into `.venv`.

python run.py [ARGUMENTS]   serve the app; `python run.py --help` lists the arguments
python run.py test [...]    run the tests; further arguments go to pytest
python run.py lint          check the Python source
python run.py bench [...]   run the benchmarks
"""

# An old Python must be able to read this file, so that it can say that it is too old.
import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 14)
HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"

LINTERS = [
    ["-m", "ruff", "check", "."],
    ["-m", "ruff", "format", "--check", "."],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
]


def main(words: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "Token Trail needs Python {}.{} or later, and this is Python {}.{}.\n"
            "Install a newer one from python.org, and run this command with it.".format(
                *OLDEST_PYTHON, *sys.version_info[:2]
            )
        )
    checks = {
        "test": [["-m", "pytest", *words[1:]]],
        "lint": LINTERS,
        "bench": [["-m", "benchmarks", *words[1:]]],
    }
    if not words or words[0] not in checks:
        install("requirements.txt")
        return python(str(HERE / "launch.py"), *words, folder=Path.cwd())
    install("requirements-dev.txt")
    return max(python(*command) for command in checks[words[0]])


def install(requirements: str) -> None:
    """A copy of the requirements inside the environment marks them as installed."""
    if not is_usable():
        print("Making the environment in .venv. The first install takes a few minutes.", flush=True)
        subprocess.check_call([best_python(), "-m", "venv", "--clear", str(VENV)], cwd=HERE)
    names = sorted({"constraints.txt", "requirements.txt", requirements})
    wanted, mark = b"".join((HERE / name).read_bytes() for name in names), VENV / requirements
    if mark.exists() and mark.read_bytes() == wanted:
        return
    if wants_cpu_torch():  # if that index is out of reach, the next step takes PyPI's build
        source = ["--index-url", CPU_TORCH_INDEX, "--retries", "1", "--timeout", "10"]
        python("-m", "pip", "install", "--no-deps", "-c", "constraints.txt", "torch", *source)
    if python("-m", "pip", "install", "-r", requirements):
        sys.exit("The install failed; pip says why above. docs/deployment.md lists the systems.")
    print("Compiling the algorithms, so that the first page need not wait for that.", flush=True)
    python("-m", "ui.frame.warm_up")
    mark.write_bytes(wanted)


def best_python() -> str:
    """The version for which every library has a build. A newer one needs a C++ compiler."""
    version = (HERE / ".python-version").read_text().strip()
    return shutil.which("python" + version) or sys.executable


def is_usable() -> bool:
    """False also for an environment that an older Python made."""
    check = f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    return PYTHON.exists() and python("-c", check) == 0


def wants_cpu_torch() -> bool:
    """PyPI's torch for Linux brings gigabytes of CUDA. A source of the user's own is respected."""
    own_source = {"PIP_INDEX_URL", "PIP_FIND_LINKS", "PIP_NO_INDEX"} & set(os.environ)
    return sys.platform == "linux" and not own_source


def python(*arguments: str, folder: Path = HERE) -> int:
    return subprocess.call([str(PYTHON), *arguments], cwd=folder)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
