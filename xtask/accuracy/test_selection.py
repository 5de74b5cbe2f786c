"""Replays real commits, and scores the tests that sleuth picks for each one's source half.

usage: test_selection.py SLEUTH CLONE... [--commits N] [--coverage PYTHON] [--cache FOLDER] [-v]

It takes each clone's newest commits that changed both source and existing tests. In a scratch clone it
checks out the commit's parent, applies all but the tests, and runs `sleuth tool change`.

The first figure is the share of commits for which a test file that the commit changed is among the
first five. With --coverage, a Python that has pytest-cov and the projects' dependencies, it also runs
each suite, and gives the recall and precision by file against the tests that ran a changed line.
"""

import argparse
import json
import os
import re
import shlex
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CODE = re.compile(r"\.(py|go|java|kt|[cm]?[jt]sx?|rb|cs|rs|php)$")
TEST = re.compile(r"(^|/)(tests?|__tests__|spec|testdata|[^/]*[.-][tT]ests?)/|_test\.go$|\.(spec|test)\.\w+$")
NOT_SHIPPED = re.compile(r"(^|/)(docs?|examples?|scripts|bench\w*)/|^[^/]*\.config\.\w+$")
# Larger commits are sweeps, in which any test would count as a hit.
MOST_FILES = 20


@dataclass
class Commit:
    id: str
    tests: list[str]
    deleted: list[str]
    others: list[str]


def git(clone: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", clone, *arguments], check=True, capture_output=True)
    return done.stdout.decode(errors="replace")


def commits(clone: Path) -> Iterator[Commit]:
    log = git(clone, "log", "-1500", "--no-merges", "--no-renames", "--name-status", "--format=%x00%H")
    for entry in log.split("\0")[1:]:
        id, *lines = filter(None, entry.splitlines())
        files = [line.split("\t") for line in lines]
        tests = [path for kind, path in files if kind == "M" and TEST.search(path) and CODE.search(path)]
        rest = [(kind, path) for kind, path in files if not TEST.search(path)]
        has_source = any(CODE.search(path) and not NOT_SHIPPED.search(path) for _, path in rest)
        if tests and has_source and len(files) <= MOST_FILES:
            deleted = [path for kind, path in rest if kind == "D"]
            yield Commit(id, tests, deleted, [path for kind, path in rest if kind != "D"])


def apply_source_half(clone: Path, commit: Commit) -> None:
    git(clone, "checkout", "-qf", "--detach", f"{commit.id}^")
    git(clone, "clean", "-qfd")
    if commit.others:
        git(clone, "checkout", "-q", commit.id, "--", *commit.others)
    if commit.deleted:
        git(clone, "rm", "-q", "--", *commit.deleted)


def picked(sleuth: list[str], clone: Path) -> list[str]:
    command = [*sleuth, "-C", str(clone), "--json", "tool", "change", '{"report": "tests"}']
    session = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    tests = [result["path"] for result in session["results"] if result.get("data", {}).get("test")]
    return list(dict.fromkeys(tests))


def changed_lines(clone: Path) -> dict[str, set[int]]:
    """Where lines were only removed, the line before them stands in."""
    lines: dict[str, set[int]] = {}
    for line in git(clone, "diff", "-U0", "HEAD", "--", "*.py").splitlines():
        if line.startswith("+++ "):
            current = lines.setdefault(line[6:], set())
        elif hunk := re.match(r"@@ \S+ \+(\d+)(?:,(\d+))?", line):
            start = int(hunk[1])
            current.update(range(start, start + max(int(hunk[2] or 1), 1)))
    return lines


def covering(python: str, clone: Path) -> list[str]:
    """The files whose tests run a changed line. What runs while tests are collected counts for none."""
    lines = changed_lines(clone)
    with tempfile.TemporaryDirectory() as scratch:
        data, settings = Path(scratch, "data"), Path(scratch, "settings")
        settings.write_text("[run]\ninclude =\n" + "".join(f"  {clone / path}\n" for path in lines))
        environment = os.environ | {"PYTHONPATH": f"{clone}/src:{clone}", "COVERAGE_FILE": str(data)}
        options = ["--cov", f"--cov-config={settings}", "--cov-context=test", "--cov-report=", "--tb=no"]
        command = [python, "-m", "pytest", *options, "-W", "ignore", "--continue-on-collection-errors"]
        subprocess.run(command, cwd=clone, env=environment, capture_output=True, check=False, timeout=900)
        if not data.exists():
            return []
        rows = sqlite3.connect(data).execute(
            "select path, context, numbits from line_bits"
            " join file on file.id = file_id join context on context.id = context_id"
        )
        found = set()
        for path, context, bits in rows:
            ran = int.from_bytes(bits, "little")
            if context and any(ran >> line & 1 for line in lines.get(os.path.relpath(path, clone), ())):
                found.add(context.split("::")[0])
    git(clone, "clean", "-qfd")
    return sorted(found)


def cached_covering(python: str, clone: Path, file: Path) -> list[str]:
    if not file.exists():
        file.write_text(json.dumps(covering(python, clone)))
    return json.loads(file.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sleuth", type=shlex.split)
    parser.add_argument("clones", type=Path, nargs="+")
    parser.add_argument("--commits", type=int, default=25, help="from each clone")
    parser.add_argument("--coverage", metavar="PYTHON")
    parser.add_argument("--cache", type=Path, help="keeps the clones and the coverage for the next run")
    parser.add_argument("-v", action="store_true", help="print each miss")
    options = parser.parse_args()
    hits: list[bool] = []
    found = wanted = listed = 0
    with tempfile.TemporaryDirectory() as scratch:
        cache = (options.cache or Path(scratch)).resolve()
        cache.mkdir(parents=True, exist_ok=True)
        for origin in options.clones:
            clone = cache / git(origin, "rev-parse", "HEAD")[:12]
            if not clone.exists():
                git(cache, "clone", "-q", "--shared", "--no-checkout", str(origin.resolve()), clone.name)
            start = len(hits)
            for commit, _ in zip(commits(origin), range(options.commits)):
                apply_source_half(clone, commit)
                tests = picked(options.sleuth, clone)
                hits.append(any(test in commit.tests for test in tests[:5]))
                if options.v and not hits[-1]:
                    ranks = [tests.index(test) + 1 if test in tests else None for test in commit.tests]
                    print(f"  {commit.id[:8]} changed {commit.tests} at {ranks} of {len(tests)}: {tests[:5]}")
                if not options.coverage:
                    continue
                truth = set(cached_covering(options.coverage, clone, cache / f"{commit.id}.json"))
                if truth:
                    found, wanted = found + len(truth & set(tests)), wanted + len(truth)
                    listed += len(tests)
                if options.v and (missed := truth - set(tests)):
                    print(f"  {commit.id[:8]} is also run by {sorted(missed)} ({len(truth)} in all)")
            print(f"{origin}: {sum(hits[start:])} of {len(hits) - start}", flush=True)
    print(f"in the first five: {sum(hits) / len(hits):.2f} of {len(hits)} commits")
    if wanted:
        print(f"recall by file: {found / wanted:.3f} of {wanted}; precision: {found / max(listed, 1):.2f}")


if __name__ == "__main__":
    main()
