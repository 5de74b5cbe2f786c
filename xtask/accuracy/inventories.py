#!/usr/bin/env python3
"""Score sleuth's list of routes or flags against the program's own listing.

    inventories.py routes SLEUTH FOLDER < listing    one route a line: METHOD PATH
    inventories.py flags SLEUTH FOLDER < help        what --help prints, for every subcommand

SLEUTH may hold options, and FOLDER is the source of the same version. Routes are compared by method and
path, and flags by their distinct spellings, less those that sleuth marks as hidden or as
needing a build tag. Each miss and each extra entry is printed.
"""

import json
import re
import shlex
import subprocess
import sys
from typing import Any

# What parsers add by themselves, which sleuth says that it does not list.
BUILT_IN = {"-h", "--help", "-help", "-V", "--version"}
# The spellings at the start of a line of help, before the two spaces that set off the description.
DECLARATION = re.compile(r"^ {1,8}(-[\w?-].*?)(?: {2,}|\t|$)", re.MULTILINE)


def entries(sleuth: str, folder: str, kind: str) -> list[dict[str, Any]]:
    arguments = json.dumps({"kind": kind, "limit": 9000})
    command = [*shlex.split(sleuth), "-C", folder, "--no-save", "--json", "tool", "inventory", arguments]
    session = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout)
    return [result.get("data") or {} for result in session["results"]]


def route(method: str, path: str) -> str:
    return f"{method} /{path.strip('/')}"


def main() -> None:
    kind, sleuth, folder = sys.argv[1:]
    listing, found = sys.stdin.read(), entries(sleuth, folder, kind)
    if kind == "routes":
        expected = {route(*line.split(" ", 1)) for line in listing.splitlines()}
        listed = {route(entry["method"], entry["route"]) for entry in found if "route" in entry}
    else:
        declared = " ".join(DECLARATION.findall(listing))
        expected = set(re.findall(r"(?<![\w-])--?[\w?][\w-]*", declared)) - BUILT_IN
        shown = [entry for entry in found if not entry.get("hidden") and not entry.get("build_tag")]
        listed = {flag for entry in shown for flag in entry.get("flags", [])} - BUILT_IN
    for label, items in ("missed", expected - listed), ("extra", listed - expected):
        for item in sorted(items):
            print(f"  {label} {item}")
    right = len(expected & listed)
    print(f"{len(expected)} expected, {len(listed)} listed: "
          f"recall {right / max(len(expected), 1):.3f}, precision {right / max(len(listed), 1):.3f}")


if __name__ == "__main__":
    main()
