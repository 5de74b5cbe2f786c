"""`complexity`: ranks Python functions by their branches, using Python's own parser."""

import ast
import json
from collections.abc import Iterator
from typing import Any

from componentize_py_types import Err
from wit_world import exports
from wit_world.imports import files, ui
from wit_world.imports.types import Scope

Json = dict[str, Any]

MOST_FILES = 1000
MOST_BYTES = 1 << 20
FUNCTIONS_LISTED = 10
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
BRANCHES = (ast.If, ast.IfExp, ast.For, ast.AsyncFor, ast.While, ast.ExceptHandler, ast.match_case)

DESCRIPTOR = {
    "name": "complexity",
    "purpose": "Ranks Python functions by cyclomatic complexity.",
    "title": "Measuring complexity",
    "parameters": {
        "type": "object",
        "properties": {
            "path": {"type": "string", "description": "Look only in this file or folder."},
        },
    },
    "phrases": [
        "(what|which) are the most complex functions",
        "(what|which) are the most complex functions in {path}",
    ],
}


class ToolApi(exports.ToolApi):
    def describe(self) -> str:
        return json.dumps(DESCRIPTOR)

    def run(self, arguments: str) -> str:
        path = json.loads(arguments).get("path")
        try:
            listing = files.paths(Scope([path] if path else [], ["*.py"]), [], MOST_FILES)
        except Err as error:
            raise Err(error.value.message) from None
        return json.dumps(report_on(listing))


def report_on(listing: files.Listing) -> Json:
    functions: list[Json] = []
    warnings = [f"only the first {MOST_FILES} files were read"] if listing.truncated else []
    for done, path in enumerate(listing.paths):
        ui.progress("files parsed", done, len(listing.paths))
        try:
            excerpt = files.read(path, None, MOST_BYTES)
            if excerpt.truncated:
                warnings.append(f"skipped {path}, which is too long")
            else:
                functions.extend(functions_in(ast.parse(excerpt.text), path))
        except Err as error:
            warnings.append(error.value.message)
        except (SyntaxError, RecursionError) as error:
            warnings.append(f"skipped {path}: {error}")
    if not functions:
        return {"summary": "no Python functions", "status": "not_applicable", "warnings": warnings}
    functions.sort(key=lambda function: -function["data"]["complexity"])
    worst = functions[0]
    return {
        "summary": f"{len(functions)} functions measured",
        "headline": f"The most complex function is `{worst['symbol']}`, with {worst['note']}.",
        "confidence": 1.0,
        "results": functions[:FUNCTIONS_LISTED],
        "warnings": warnings,
    }


def functions_in(module: ast.Module, path: str) -> Iterator[Json]:
    for node in ast.walk(module):
        if isinstance(node, FUNCTIONS):
            complexity = 1 + branches_below(node)
            yield {
                "path": path,
                "start_line": node.lineno,
                "end_line": node.end_lineno,
                "symbol": node.name,
                "note": f"complexity {complexity}",
                "quote": 1,
                "data": {"complexity": complexity},
            }


def branches_below(parent: ast.AST) -> int:
    """A nested function is measured on its own, so it adds nothing here."""
    count = 0
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, FUNCTIONS):
            continue
        if isinstance(node, ast.BoolOp):
            count += len(node.values) - 1
        elif isinstance(node, ast.comprehension):
            count += 1 + len(node.ifs)
        count += isinstance(node, BRANCHES) + branches_below(node)
    return count
