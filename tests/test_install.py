"""A wheel built from the sdist works from any folder, and is never written to."""

import importlib.util
import json
import sys
import zipfile

from stressdiff import __version__
from stressdiff.problem import bundled_names
from tests.support import ROOT, InFolder, need


def files_under(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


class Installed(InFolder):
    sweep = True

    def succeed(self, *command):
        done = self.call(command)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_the_wheel_and_its_command(self):
        for package in ("build", "hatchling", "pip"):
            spec = importlib.util.find_spec(package)
            need(spec and spec.origin, f"the Python package {package} is not installed")
        self.succeed(sys.executable, "-m", "build", "--no-isolation", "--outdir=dist", ROOT)
        (wheel,) = self.folder.glob("dist/*.whl")
        expected = {f"stressdiff/{name}" for name in files_under(ROOT / "scripts/stressdiff")}
        for part in ("solver", "brute", "gen", "cases"):
            expected |= {f"stressdiff/bundled/{part}/{name}" for name in files_under(ROOT / part)}
        with zipfile.ZipFile(wheel) as archive:
            packed = {name for name in archive.namelist() if ".dist-info/" not in name}
        self.assertEqual(
            packed,
            {name for name in expected if "__pycache__" not in name and "/found/" not in name},
        )
        self.assertIn("stressdiff/bundled/cases/cube/start-swapped.out", packed)

        self.succeed(sys.executable, "-m", "venv", "--without-pip", "내 env")
        python, command = (self.folder / "내 env/bin" / name for name in ("python", "stressdiff"))
        self.succeed(
            sys.executable, "-m", "pip", "--python", python, "install", "--no-index", wheel
        )
        before = files_under(self.folder / "내 env")
        self.assertIn(__version__, self.succeed(command, "--version"))
        report = self.succeed(command, "run", "--cases=20")
        self.assertEqual(report.count("no difference"), len(bundled_names()))
        done = self.call(
            [command, "run", "cube", "--solution", self.mistake("x-read-as-column"), "--json"]
        )
        failure = json.loads(done.stdout)["failure"]
        self.assertTrue(failure["replay"].startswith("stressdiff repro cube"))
        self.assertTrue((self.folder / failure["page_file"]).exists())
        self.assertEqual(files_under(self.folder / "내 env"), before)
