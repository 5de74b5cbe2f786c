"""Plants dead private items in copies of packages, and counts how many `sleuth review` reports.

usage: planted.py SLEUTH PACKAGE:SOURCES... [--files N] [--seed N]

Each chosen file gets, at its end, a function that calls itself, a function that only the first one
calls, a constant that a comment mentions, and a type. A Python file also gets a method in one of its
classes.
"""

import argparse
import ast
import json
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

SCRIPT = """
// STALE_LIMIT_# is left over.
const STALE_LIMIT_# = 3;
function staleStep#(n) { return n + 1; }
function staleWalk#(n) { return n > 9 ? n : staleWalk#(staleStep#(n)); }
class StaleShape# {}
"""
PLANTS = {
    ".py": """
# _STALE_LIMIT_# is left over.
_STALE_LIMIT_# = 3
def _stale_step_#(n: int) -> int:
    return n + 1
def _stale_walk_#(n: int) -> int:
    return n if n > 9 else _stale_walk_#(_stale_step_#(n))
class _StaleShape#:
    pass
""",
    ".js": SCRIPT,
    ".ts": SCRIPT,
    ".rs": """
// STALE_LIMIT_# is left over.
const STALE_LIMIT_#: u32 = 3;
fn stale_step_#(n: u32) -> u32 { n + 1 }
fn stale_walk_#(n: u32) -> u32 { if n > 9 { n } else { stale_walk_#(stale_step_#(n)) } }
struct StaleShape#;
""",
    ".go": """
// staleLimit# is left over.
const staleLimit# = 3
func staleStep#(n int) int { return n + 1 }
func staleWalk#(n int) int { return staleWalk#(staleStep#(n)) }
type staleShape# struct{}
""",
    ".c": """
/* stale_limit_# is left over. */
static const int stale_limit_# = 3;
static int stale_step_#(int n) { return n + 1; }
static int stale_walk_#(int n) { return n > 9 ? n : stale_walk_#(stale_step_#(n)); }
struct stale_shape_# { int n; };
""",
}


def plant(path: Path, number: int, chance: random.Random) -> int:
    """Returns how many items it planted."""
    lines = path.read_text().splitlines()
    body = ast.parse(path.read_text()).body if path.suffix == ".py" else []
    classes = [node for node in body if isinstance(node, ast.ClassDef) and node.body[0].lineno > node.lineno]
    if classes:
        end = chance.choice(classes).end_lineno or 0
        lines.insert(end, f"    def _stale_method_{number}(self) -> None:\n        pass")
    items = PLANTS[path.suffix].replace("_#", f"_{number}").replace("\n# ", "\n\0 ").replace("#", str(number))
    path.write_text("\n".join(lines) + "\n" + items.replace("\0", "#"))
    return 4 + bool(classes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sleuth")
    parser.add_argument("packages", nargs="+")
    parser.add_argument("--files", type=int, default=8, help="how many files of a package get plants")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    print("| package | planted | found |\n|---|--:|--:|")
    for written in options.packages:
        folder, sources = written.split(":")
        chance = random.Random(options.seed)
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(shutil.copytree(folder, Path(scratch) / "copy", symlinks=True))
            files = [path for path in sorted((copy / sources).rglob("*")) if path.suffix in PLANTS]
            files = [path for path in files if "test" not in str(path.relative_to(copy))]
            chosen = chance.sample(files, min(options.files, len(files)))
            planted = sum(plant(path, number, chance) for number, path in enumerate(chosen))
            command = [options.sleuth, "-C", str(copy), "--json", "review"]
            results = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["results"]
        unused = [result for result in results if result["data"].get("rule", "").startswith("unused")]
        found = sum("stale" in (result["symbol"] or "").lower() for result in unused)
        print(f"| {Path(folder).name} | {planted} | {found} |")


if __name__ == "__main__":
    main()
