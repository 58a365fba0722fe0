"""The simulator, against that of the first release. It needs the repository's history."""

import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measures import RULESETS, Row

RELEASE = "4522dc7"  # 0.1.0
_CHECKOUT = Path(__file__).parent.parent


def simulations(scale):
    archive = subprocess.check_output(["git", "archive", RELEASE, "lamush"], cwd=_CHECKOUT)
    with TemporaryDirectory(prefix="lamush-release-") as release:
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(release, filter="data")
        for ruleset, title in RULESETS.items():
            # LA's fights are the shorter, and each side should run for some seconds.
            fights = scale.simulated * (4 if ruleset == "la" else 1)
            runs = (_CHECKOUT, ""), (_CHECKOUT, "--jobs 1"), (release, "")
            samples = [
                [_rate(tree, f"--rules {ruleset} {jobs}", fights) for tree, jobs in runs]
                for _ in range(scale.bursts)
            ]
            now, alone, then = (median(rates) for rates in zip(*samples, strict=True))
            measure = f"`lamush simulate brawler brawler`, fights a second, {title} / 0.1.0"
            yield Row(measure, f"{now:,.0f} / {then:,.0f}", now / then, at_least=4)
            yield Row("The same with `--jobs 1`", f"{alone:,.0f} / {then:,.0f}", alone / then)


def _rate(tree, options, fights):
    """A run of one fight is taken off, to leave out the time that Python takes to start."""

    def seconds(many):
        arguments = f"-m lamush simulate brawler brawler --seed 1 {options} -n {many}"
        began = perf_counter()
        subprocess.run(
            [sys.executable, *arguments.split()], cwd=tree, check=True, capture_output=True
        )
        return perf_counter() - began

    return fights / (seconds(fights + 1) - seconds(1))
