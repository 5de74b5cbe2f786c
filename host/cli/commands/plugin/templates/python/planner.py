"""A planner for sleuth with one rule of its own. The default planner gets every other question."""

import json
from typing import Any

from wit_world import exports

Json = dict[str, Any]

DESCRIPTOR = {
    "name": "{{name}}",
    "purpose": "Answers questions that start with `what` by one ranked search.",
    "version": "0.1.0",
}


class PlannerApi(exports.PlannerApi):
    """The host calls `next` with the question, and then with the reply to each step."""

    def describe(self) -> str:
        return json.dumps(DESCRIPTOR)

    def next(self, input: str) -> str:
        event = json.loads(input)
        if event["event"] == "start":
            step = begin(event)
        elif event["event"] == "conclusion":
            step = {"action": "conclude", **event["conclusion"]}
        else:
            step = conclude(event["reports"][0])
        return json.dumps(step)


def begin(start: Json) -> Json:
    if not start["question"].lower().startswith("what "):
        return {"action": "delegate", "reason": "The rule does not apply.", "planner": "adaptive"}
    tool = next(tool for tool in start["tools"] if "ranked-search" in tool.get("roles", []))
    return {
        "action": "call",
        "reason": "Ranked search suits such a question.",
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
