"""lamush as a user gets it: installed by pip, in an environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from importlib.metadata import entry_points, version
from pathlib import Path

from tests.live.server import TIMEOUT

CHECKOUT = Path(__file__).parents[2]
# As our own processes do, to spare each start of Evennia's its type checks and its collections.
_UNCHECKED = (
    "import atexit, gc, importlib.util as u; gc.set_threshold(200_000); "
    "atexit.register(gc.freeze); gc.collect = lambda *_: 0; u.find_spec('typeguard') and "
    "setattr(__import__('typeguard'), 'typechecked', lambda function: function)"
)
_SOURCES = (".gitignore", "LICENSE", "README.md", "pyproject.toml")


def run(*command, cwd=None, env=None, status=0):
    """Run a command that must exit with `status`, and return what it printed."""
    # Not a pipe, which a daemon that it starts could hold open.
    with tempfile.TemporaryFile("w+") as output:
        done = subprocess.run(
            command,
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            timeout=3 * TIMEOUT,
        )
        output.seek(0)
        printed = output.read()
    assert done.returncode == status, f"{command} exited with {done.returncode}:\n{printed}"
    return printed


def snapshot(path):
    """A git repository of the package as it stands, with any uncommitted changes."""
    shutil.copytree(CHECKOUT / "lamush", path / "lamush")
    for name in _SOURCES:
        shutil.copy(CHECKOUT / name, path)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost")
    for command in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-nm", "Snapshot")):
        run(*git, *command, cwd=path)
    return path


def build_wheel(source, path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", path, cwd=source)
    (wheel,) = path.glob("*.whl")
    return wheel


class Environment:
    """A new virtual environment with `requirement` in it.

    If `clean`, pip fetches the dependencies, with the Evennia that these tests run on. Otherwise
    they are borrowed from the tests' environment, which is quick and needs no network.
    """

    def __init__(self, root, requirement, *, clean=False):
        venv.create(root, symlinks=True)
        self.root, self.bin = root, root / "bin"
        self.env = {
            **{k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"},
            "PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": "",
        }
        (self._packages,) = root.glob("lib/*/site-packages")
        (self._packages / "unchecked.pth").write_text(_UNCHECKED)
        if clean:
            pip = (sys.executable, "-m", "pip", "--python", self.bin / "python")
            run(*pip, "install", "--no-compile", requirement, f"evennia=={version('evennia')}")
        else:
            self._borrow()
            offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
            self.run("python", "-m", "pip", "install", "--no-compile", *offline, requirement)

    def run(self, program, *arguments, cwd=None, status=0):
        return run(
            self.bin / program, *arguments, cwd=cwd or self.root, env=self.env, status=status
        )

    def where(self, package):
        return Path(self.run("python", "-c", f"import {package}; print({package}.__file__)"))

    def _borrow(self):
        # Python reads no .pth file in a borrowed folder, so the checkout stays out of reach.
        (self._packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        for name in ("evennia", "twistd"):
            (script,) = entry_points(group="console_scripts", name=name)
            (self.bin / name).write_text(
                f"#!{self.bin / 'python'}\nimport sys, {script.module}\n"
                f"sys.exit({script.module}.{script.attr}())\n"
            )
            (self.bin / name).chmod(0o755)
