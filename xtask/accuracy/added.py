"""Asks when functions were added, and sets each answer beside the first commit of `git log -S`.

usage: added.py SLEUTH CLONE:GLOB... [--functions N] [--seed N] [--options OPTIONS]

The functions are drawn from the files that GLOB matches, among the names that are defined once.
`git log -S` names the first commit to hold a name, which may only have mentioned it, or renamed the
function to it. So each row quotes both lines, and has to be read.
"""

import argparse
import json
import random
import re
import shlex
import subprocess
from collections import Counter
from pathlib import Path

DEFINITION = re.compile(
    r"^\s*(?:(?:pub(?:\(\w+\))?|export|async|public|private|protected|static|final)\s+)*"
    r"(?:(?:fn|def|defp|function|func(?: \([^)]*\))?) )(\w{6,}) ?\("
    r"|^\s*(?:public|private|protected)(?: static| final)* [\w<>\[\]]+ (\w{6,})\(",
    re.MULTILINE,
)


def git(clone: Path, *arguments: str) -> str:
    command = ["git", "-C", str(clone), *arguments]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=True).stdout


def sample(clone: Path, glob: str, size: int, seed: int) -> list[str]:
    paths = git(clone, "ls-files", glob).splitlines()
    texts = [(clone / path).read_text(errors="replace") for path in paths if "test" not in path.lower()]
    names = Counter(found[1] or found[2] for text in texts for found in DEFINITION.finditer(text))
    return random.Random(seed).sample(sorted(name for name, times in names.items() if times == 1), size)


def first_holding(clone: Path, glob: str, name: str) -> str:
    sources = "*" + Path(glob).suffix
    search = [f"-S\\b{name}\\b", "--pickaxe-regex"]
    return git(clone, "log", "--reverse", "--format=%H", *search, "--", sources).split()[0]


def describe(clone: Path, commit: str, name: str) -> str:
    """The commit, and the first line that it added with the name."""
    header, *lines = git(clone, "show", "--format=%h %as %s", "--unified=0", f"-G{name}", commit).splitlines() or [commit]
    added = [line[1:].strip() for line in lines if line.startswith("+") and name in line]
    defining = [line for line in added if DEFINITION.search(line)]
    return f"{header[:80]} | {next(iter(defining + added), '')[:90]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sleuth")
    parser.add_argument("clones", nargs="+", metavar="CLONE:GLOB")
    parser.add_argument("--functions", type=int, default=5, help="how many to draw from each clone")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--options", default="", help="more options for sleuth")
    options = parser.parse_args()
    agreed = total = 0
    for given in options.clones:
        folder, glob = given.rsplit(":", 1)
        clone = Path(folder)
        for name in sample(clone, glob, options.functions, options.seed):
            command = [options.sleuth, *shlex.split(options.options), "-C", folder, "--json", f"when was `{name}` added"]
            session = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout)
            commits = [result["data"]["id"] for result in session["results"] if result["kind"] == "commit"]
            theirs = first_holding(clone, glob, name)
            is_same = commits[:1] == [theirs]
            agreed, total = agreed + is_same, total + 1
            print(f"{'same' if is_same else 'DIFFERENT'} {clone.name} {name}\n  git: {describe(clone, theirs, name)}")
            if not is_same:
                lines = [line[:200] for line in session["answer"].splitlines() if line]
                print("\n".join(f"  {line}" for line in lines[:1] + lines[1:][-6:]), flush=True)
    print(f"{agreed} of {total} are the same")


if __name__ == "__main__":
    main()
