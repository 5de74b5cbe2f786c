"""A tool for sleuth that lists TODO notes. It asks for the capabilities in wit/world.wit."""

import json

from componentize_py_types import Err
from wit_world import exports
from wit_world.imports import search, settings
from wit_world.imports.types import Scope

MOST_NOTES = 50

DESCRIPTOR = {
    "name": "{{name}}",
    "purpose": "Lists the TODO and FIXME notes in the code.",
    "version": "0.1.0",
    "title": "Looking for notes",
    "parameters": {
        "type": "object",
        "properties": {
            "path": {"type": "string", "description": "Look only in this file or folder."},
        },
    },
    # What a user may set in the config file.
    "settings": {
        "type": "object",
        "properties": {
            "markers": {
                "type": "array",
                "items": {"type": "string"},
                "minItems": 1,
                "default": ["TODO", "FIXME"],
                "description": "The words that mark a note.",
            },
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
        markers = "|".join(json.loads(settings.get())["markers"])
        pattern = search.Pattern(rf"\b(?:{markers})\b:?\s*(.*)", [])
        scope = Scope([path] if path else [], [])
        try:
            found = search.captures(pattern, scope, MOST_NOTES, MOST_NOTES)
        except Err as error:
            # The host's error is a record, and a tool's is a sentence for the user.
            raise Err(error.value.message) from None
        results = [
            {"path": note.path, "start_line": note.line, "note": note.groups[1]}
            for note in found.captures
        ]
        summary = f"Notes left: {found.total_lines}"
        report = {"summary": summary, "results": results, "total_results": found.total_lines}
        return json.dumps(report)
