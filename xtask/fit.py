#!/usr/bin/env python3
"""Fit the weights of the `search` tool, and say how well they carry over to other packages.

Usage: fit.py DATA CORPORA [--write] [--keep FILE] [-- SLEUTH [OPTION ...]]

DATA holds corpora.json, ask.jsonl, issues.jsonl and absent.jsonl. CORPORA holds the packages.
Each figure comes from weights that were fitted without the package in question. --write puts the
weights that were fitted on all packages into the tool's table. It needs numpy and scipy.
"""

from __future__ import annotations

import argparse
import json
import pickle
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Vector = NDArray[np.float64]

TABLE = Path(__file__).parent.parent / "plugins/tools/search/src/weights.rs"
ROW = re.compile(r"^    (\w+) +([+-]) +\S+, +\S+, (.*)$", re.MULTILINE)
# How hard weights are pulled towards zero. Many small weights carry over better than a few large.
QUESTION_PENALTY = 0.002
REPORT_PENALTY = 0.01
LOGISTIC_PENALTY = 0.0002
# A signal that is present in a smaller share of the cases than this cannot be fitted on them.
RARE = 0.02
KIND = [name for name, _, _ in ROW.findall(TABLE.read_text())].index("OtherKind")


@dataclass
class Case:
    """One question, with the signals of each candidate file."""

    name: str
    group: str
    package: str
    paths: list[str]
    signals: Vector
    relevant: list[str]
    is_report: bool
    verdict: list[float]

    def hits(self) -> NDArray[np.bool_]:
        return np.array([path in self.relevant for path in self.paths], dtype=bool)


def gather(data: Path, corpora: Path, sleuth: list[str]) -> list[Case]:
    """Run the tool on every question."""
    roots = {name: spec["root"] for name, spec in json.loads((data / "corpora.json").read_text()).items()}

    def rows(name: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in (data / f"{name}.jsonl").read_text().splitlines() if line.strip()]

    def case(group: str, row: dict[str, Any]) -> Case:
        root, whole = roots[row["corpus"]], group.endswith("whole")
        folder = corpora / row["corpus"] / ("" if whole else root)
        arguments = json.dumps({"query": row["question"], "unstable_signals": True, "limit": 1})
        command = [*sleuth, "-C", str(folder), "--no-save", "--json", "-v", "tool", "search", arguments]
        session = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout)
        found = session["steps"][1]["input"]["reports"][0]["data"].get("unstable_signals", {})
        files = found.get("candidates", [])
        return Case(
            name=row["id"],
            group=group,
            package=re.sub(r"-[\d.]+$", "", row["corpus"]),
            paths=[file["path"] for file in files],
            signals=np.array([file["signals"] for file in files]),
            relevant=[str(Path(root if whole else "") / path) for path in row["relevant"]],
            is_report=found.get("is_report", False),
            verdict=found.get("verdict", []),
        )

    sources = {"ask": "ask", "ask-whole": "ask", "issues": "issues", "absent": "absent"}
    jobs = [(group, row) for group, name in sources.items() for row in rows(name)]
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda job: case(*job), jobs))


def fit_ranking(cases: Sequence[Case], signs: Sequence[str], penalty: float) -> Vector:
    """Make each relevant file likely against the irrelevant ones, under a softmax."""
    cases = [case for case in cases if case.hits().any()]
    lists = [(case, index) for case in cases for index in np.flatnonzero(case.hits())]
    longest = max(len(case.paths) for case in cases)
    gaps = np.zeros((len(lists), longest, len(signs)))
    is_rival = np.zeros((len(lists), longest))
    for row, (case, index) in enumerate(lists):
        gaps[row, : len(case.paths)] = case.signals - case.signals[index]
        is_rival[row, : len(case.paths)] = ~case.hits()
    # The penalty falls on what a signal does to scores, whatever its scale.
    spread = np.concatenate([case.signals - case.signals.mean(axis=0) for case in cases]).std(axis=0)
    pull = penalty * ((spread + 0.02) / 0.15) ** 2
    pull[KIND] = penalty
    shares = np.array([1 / case.hits().sum() for case, _ in lists]) / len(cases)

    def loss(weights: Vector) -> tuple[float, Vector]:
        odds = np.exp(np.minimum(gaps @ weights, 50)) * is_rival
        total = 1 + odds.sum(axis=1)
        slope = (odds * (shares / total)[:, None]).reshape(-1) @ gaps.reshape(-1, len(signs))
        return shares @ np.log(total) + pull @ weights**2, slope + 2 * pull * weights

    bounds = [(0, None) if sign == "+" else (None, 0) for sign in signs]
    return minimize(loss, np.zeros(len(signs)), jac=True, bounds=bounds, method="L-BFGS-B").x


def fit_logistic(measures: Sequence[Sequence[float]], truths: Sequence[bool]) -> Vector:
    """The constant's weight, then one for each measure."""
    inputs = np.array([[1.0, *row] for row in measures])
    signs = np.where(truths, 1.0, -1.0)

    def loss(weights: Vector) -> float:
        return np.logaddexp(0, -signs * (inputs @ weights)).mean() + LOGISTIC_PENALTY * weights[1:] @ weights[1:]

    return minimize(loss, np.zeros(inputs.shape[1]), method="L-BFGS-B").x


def held_out(cases: Sequence[Case], fit: Callable[[list[Case]], Vector]) -> list[tuple[Case, Vector]]:
    """Pair each case with weights that were fitted on the other packages."""
    weights = {name: fit([case for case in cases if case.package != name]) for name in {case.package for case in cases}}
    return [(case, weights[case.package]) for case in cases]


def ranks(case: Case, weights: Vector) -> NDArray[np.intp]:
    """Of the relevant files, counted from 1."""
    return np.flatnonzero(case.hits()[np.argsort(-(case.signals @ weights), kind="stable")]) + 1


def report(judged: Sequence[tuple[Case, Vector]]) -> None:
    for group in dict.fromkeys(case.group for case, _ in judged):
        figures = []
        for case, weights in (pair for pair in judged if pair[0].group == group):
            found = ranks(case, weights)
            ideal = (1 / np.log2(np.arange(len(case.relevant)) + 2)).sum()
            ndcg = (1 / np.log2(found[found <= 10] + 1)).sum() / ideal
            figures.append([ndcg, (found <= 1).any(), (found <= 5).any(), found.size > 0])
        print("{:10} NDCG@10 {:.3f}  Acc@1 {:.3f}  Acc@5 {:.3f}  shortlisted {:.3f}".format(group, *np.mean(figures, axis=0)))


def fit_confidence(judged: Sequence[tuple[Case, Vector]]) -> Vector:
    """From the first file's log-odds against the others to the chance that it is right."""
    measures = []
    for case, weights in judged:
        scores = np.sort(case.signals @ weights)
        measures.append([-np.log(max(np.exp(scores[:-1] - scores[-1]).sum(), 1e-3))])
    return fit_logistic(measures, [1 in ranks(case, weights) for case, weights in judged])


def fit_absence(cases: Sequence[Case]) -> Vector:
    return fit_logistic([case.verdict for case in cases], [not case.relevant for case in cases])


def write(question: Vector, long: Vector, constants: dict[str, Vector]) -> None:
    pairs = zip(question, long)
    text = ROW.sub(lambda row: "    {:16} {} {:6.2f}, {:6.2f}, {}".format(row[1], row[2], *next(pairs), row[3]), TABLE.read_text())
    for name, weights in constants.items():
        numbers = ", ".join(f"{weight:.1f}" if name == "ABSENCE" else f"{weight:.2f}" for weight in weights)
        text = re.sub(rf"(const {name}: &\[f32\] = )&\[.*\]", rf"\g<1>&[{numbers}]", text)
    TABLE.write_text(text)


def main() -> None:
    own, sleuth = sys.argv[1:], ["sleuth"]
    if "--" in own:
        own, sleuth = own[: own.index("--")], own[own.index("--") + 1 :]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--keep", type=Path, help="keep the signals in this file, or reuse those that it has")
    args = parser.parse_args(own)
    if args.keep and args.keep.exists():
        cases = pickle.loads(args.keep.read_bytes())
    else:
        cases = gather(args.data, args.corpora, sleuth)
        if args.keep:
            args.keep.write_bytes(pickle.dumps(cases))

    signs = [sign for _, sign, _ in ROW.findall(TABLE.read_text())]
    cases = [case for case in cases if case.paths]
    fitted, is_seen, constants = [], [], {}
    for name, is_report, penalty in [("QUESTION", False, QUESTION_PENALTY), ("REPORT", True, REPORT_PENALTY)]:
        kept = [case for case in cases if case.relevant and case.is_report == is_report]
        judged = held_out(kept, lambda others: fit_ranking(others, signs, penalty))
        report(judged)
        fitted.append(fit_ranking(kept, signs, penalty))
        is_seen.append(np.mean([case.signals.any(axis=0) for case in kept], axis=0) > RARE)
        constants[f"{name}_CONFIDENCE"] = fit_confidence(judged)

    # A single name that is not there is refused before any ranking, so only prose teaches here.
    prose = [case for case in cases if not case.is_report and "-near-" not in case.name]
    refused = [(case.group, weights @ [1, *case.verdict] > 0) for case, weights in held_out(prose, fit_absence)]
    for group in dict.fromkeys(group for group, _ in refused):
        print(f"{group:10} refused {np.mean([was for own, was in refused if own == group]):.3f}")
    constants["ABSENCE"] = fit_absence(prose)
    if args.write:
        # Few questions name a file and few reports meet a header, so there each learns from the other.
        write(np.where(is_seen[0], *fitted), np.where(is_seen[1], *reversed(fitted)), constants)


if __name__ == "__main__":
    main()
