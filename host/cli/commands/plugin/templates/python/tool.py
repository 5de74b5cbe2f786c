"""A tool for sleuth that lists TODO notes. It asks for the capabilities in wit/world.wit."""

import json

from componentize_py_types import Err
from wit_world import exports
from wit_world.imports import search
from wit_world.imports.types import Scope

MOST_NOTES = 50

DESCRIPTOR = {
    "name": "{{name}}",
    "purpose": "Lists the TODO and FIXME notes in the code.",
    "title": "Looking for notes",
    "parameters": {
        "type": "object",
        "properties": {
            "path": {"type": "string", "description": "Look only in this file or folder."},
        },
    },
    # Questions that resemble these will reach the tool. The more of them, the better.
    "examples": [
        {
            "ask": [
                "what is left to do",
                "what is left to do in {path}",
                "list the TODO notes",
                "any TODOs in {path}",
                "show me the FIXME comments",
                "what is still unfinished",
                "which notes did people leave for later",
            ],
            "arguments": {"path": "{path}"},
        }
    ],
}


class ToolApi(exports.ToolApi):
    def describe(self) -> str:
        return json.dumps(DESCRIPTOR)

    def run(self, arguments: str) -> str:
        path = json.loads(arguments).get("path")
        pattern = search.Pattern("TODO|FIXME", ["whole-word"])
        try:
            found = search.grep(pattern, Scope([path] if path else [], []), MOST_NOTES, MOST_NOTES)
        except Err as error:
            # The host's error is a record, and a tool's is a sentence for the user.
            raise Err(error.value.message) from None
        results = [
            {"path": hit.path, "start_line": hit.line, "note": hit.text.strip()}
            for hit in found.hits
        ]
        return json.dumps({"summary": f"Notes left: {found.total_lines}", "results": results})
