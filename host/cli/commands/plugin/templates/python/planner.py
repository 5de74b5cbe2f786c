"""A planner for sleuth that answers every question with one ranked search."""

import json
from typing import Any

from wit_world import exports

Json = dict[str, Any]

DESCRIPTOR = {"name": "{{name}}", "purpose": "Answers every question with one ranked search."}


class PlannerApi(exports.PlannerApi):
    """The host calls `next` with the question, and then with the reply to each step."""

    def describe(self) -> str:
        return json.dumps(DESCRIPTOR)

    def next(self, input: str) -> str:
        event = json.loads(input)
        step = search(event) if event["event"] == "start" else conclude(event["reports"][0])
        return json.dumps(step)


def search(start: Json) -> Json:
    tool = next(tool for tool in start["tools"] if "ranked-search" in tool.get("roles", []))
    return {
        "action": "call",
        "reason": "Ranked search suits any question.",
        "calls": [{"tool": tool["name"], "arguments": {"query": start["question"]}}],
    }


def conclude(report: Json) -> Json:
    if report["status"] != "answered":
        return {"action": "conclude", "conclusion": "Nothing matches the question."}
    return {
        "action": "conclude",
        "sufficient_evidence": True,
        "conclusion": f"The best match is in {report['results'][0]['path']}.",
        "confidence": report.get("confidence", 0.5),
        "results": report["results"],
    }
