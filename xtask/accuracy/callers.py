"""Compares sleuth's callers with jedi's references, on functions sampled from Python packages.

usage: callers.py SLEUTH PACKAGE:SOURCES... [--each N] [--seed N] [--cache FILE] [--verbose]

PACKAGE is an unpacked source distribution, and SOURCES the folder within it to sample from.
A true caller is a call, by Python's own parser, that is among jedi's references to the function or
from which jedi's `goto` leads to it.
Install pytest and the packages' dependencies beside jedi, or it cannot follow fixtures and bases.
"""

import argparse
import ast
import functools
import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import jedi  # type: ignore[import-untyped]
import jedi.inference.references  # type: ignore[import-untyped]

# To keep an editor responsive, jedi stops looking after 30 files.
jedi.inference.references._PARSED_FILE_LIMIT = 2000

Place = tuple[str, int]


@dataclass(frozen=True)
class Function:
    path: str
    name: str
    line: int
    column: int
    is_property: bool


def functions(package: Path, sources: str) -> Iterator[Function]:
    """Every function and method that is neither nested nor magic, once for all its overloads."""
    for path in sorted((package / sources).rglob("*.py")):
        module = ast.parse(path.read_bytes())
        scopes = [("", module.body)]
        scopes += [(f"{node.name}.", node.body) for node in module.body if isinstance(node, ast.ClassDef)]
        found: dict[str, Function] = {}
        for owner, body in scopes:
            for node in body:
                if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not node.name.endswith("__"):
                    keyword = "def " if isinstance(node, ast.FunctionDef) else "async def "
                    relative, name = str(path.relative_to(package)), owner + node.name
                    is_property = any(ast.unparse(it).endswith(("property", ".setter")) for it in node.decorator_list)
                    found[name] = Function(relative, name, node.lineno, node.col_offset + len(keyword), is_property)
        yield from found.values()


def callees(node: ast.AST, of_property: bool) -> list[ast.expr]:
    """A property is called wherever it is named as an attribute."""
    if of_property:
        return [node] if isinstance(node, ast.Attribute) else []
    return [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])


@functools.cache
def calls(package: Path, of_property: bool) -> dict[str, list[tuple[Path, int, int]]]:
    """By name, the file, line and column of each callee and bare decorator."""
    found: dict[str, list[tuple[Path, int, int]]] = {}
    for path in sorted(package.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            for callee in callees(node, of_property):
                if name := getattr(callee, "id", None) or getattr(callee, "attr", None):
                    place = (path, callee.end_lineno or 0, (callee.end_col_offset or 0) - len(name))
                    found.setdefault(name, []).append(place)
    return found


def jedi_callers(package: Path, sources: str, function: Function) -> tuple[list[Place], list[Place]]:
    """The calls among jedi's references, and the other calls from which its `goto` arrives."""
    project = jedi.Project(package, sys_path=[str((package / sources).parent), *sys.path])
    home = package / function.path
    references = jedi.Script(path=home, project=project).get_references(function.line, function.column)
    referenced = {(found.module_path, found.line, found.column) for found in references}
    names = {function.name.split(".")[-1], *(found.name for found in references)}
    by_references, by_goto = [], []
    by_name = calls(package, function.is_property)
    for path, line, column in (place for name in sorted(names) for place in by_name.get(name, [])):
        if (path, line, column) in referenced:
            by_references.append((str(path.relative_to(package)), line))
            continue
        # Each gets a fresh script: jedi rations inference, and one search soon spends the ration.
        targets = jedi.Script(path=path, project=project).goto(line, column, follow_imports=True)
        if any((target.module_path, target.line) == (home, function.line) for target in targets):
            by_goto.append((str(path.relative_to(package)), line))
    return by_references, by_goto


def sleuth_callers(sleuth: str, package: Path, function: Function) -> dict[Place, bool]:
    """Each calling line, and whether it is marked as resolved."""
    arguments = json.dumps({"name": function.name, "defined_in": function.path, "calls": True})
    command = [sleuth, "-C", str(package), "--json", "tool", "uses", arguments]
    results = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["results"]
    calls = (result for result in results if result["data"].get("use") == "call")
    return {(call["path"], call["start_line"]): call["data"]["resolved"] for call in calls}


def row(label: str, totals: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{totals[part] / max(totals[whole], 1):.3f} ({totals[part]}/{totals[whole]})"

    shares = [share("found", "true"), share("resolved and true", "true")]
    shares += [share("resolved and true", "resolved"), share("resolved and referenced", "resolved")]
    return f"| {label} | {totals['functions']} | {' | '.join(shares)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sleuth")
    parser.add_argument("packages", nargs="+")
    parser.add_argument("--each", type=int, default=25, help="how many functions to sample from a package")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cache", type=Path, help="keeps jedi's answers between runs")
    parser.add_argument("--verbose", action="store_true", help="print each disagreement")
    options = parser.parse_args()
    cache = json.loads(options.cache.read_text()) if options.cache and options.cache.exists() else {}

    print("| package | functions | recall | true that are resolved | resolved that are true | by references alone |")
    print("|---|--:|--:|--:|--:|--:|")
    overall: Counter[str] = Counter()
    for written in options.packages:
        folder, sources = written.split(":")
        package, totals = Path(folder).resolve(), Counter[str]()
        for function in random.Random(options.seed).sample(list(functions(package, sources)), options.each):
            key = f"{package.name}/{function.path}:{function.name}"
            if key not in cache:
                cache[key] = jedi_callers(package, sources, function)
            referenced, followed = ({(path, line) for path, line in places} for places in cache[key])
            true = referenced | followed
            found = sleuth_callers(options.sleuth, package, function)
            resolved = {place for place, is_resolved in found.items() if is_resolved}
            totals.update(functions=1, true=len(true), found=len(true & found.keys()), resolved=len(resolved))
            totals["resolved and true"] += len(resolved & true)
            totals["resolved and referenced"] += len(resolved & referenced)
            for kind, places in [("missed", true - found.keys()), ("not jedi's", resolved - true)]:
                if options.verbose and places:
                    print(f"  {key}: {len(places)} {kind}: {sorted(places)[:3]}")
        print(row(package.name, totals))
        overall += totals
    print(row("all", overall))
    if options.cache:
        options.cache.write_text(json.dumps(cache))


if __name__ == "__main__":
    main()
