"""The commands about families of positions."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from zug._family import Family, Template, up_to
from zug._results import Check, Fairness, Result, Table
from zug._zug import InputError

_COUNTS = ("player1", "player2", "draws", "unknown")


def _effort(reports: list[Any]) -> dict[str, Any]:
    return {
        "nodes": sum(report["nodes"] for report in reports),
        "seconds": max(report["seconds"] for report in reports),
        "stopped": next((report["stopped"] for report in reports if report["stopped"]), None),
        "notes": reports[0]["notes"],
    }


def _place(row: Any) -> list[int]:
    return list(row["vars"].values())


def _reports(answers: list[Any]) -> list[Any]:
    return [answer["report"] for answer in answers]


def _require(cases: int) -> None:
    if not cases:
        raise InputError("the selection has no position in it")


def table(template: Template, /, *, show: str | Iterable[str] = (), **family: Any) -> Table:
    """Tabulates a family.

    The template is text such as "chomp {m}x{n}", or a user's game. Each further keyword is an
    option of `solve`; one of `where`, `heaps`, `shapes`, `lines` and `shard`, as on the command
    line; `executor` and `chunks`, to spread the work; or a variable's range, such as
    `m=range(1, 9)` or `n="m..8"`.
    """
    return _table(Family(template, family), show.split(",") if isinstance(show, str) else [*show])


def _table(family: Family, show: list[str]) -> Table:
    answers = family.run({"command": "table", "show": show})
    if len(answers) == 1:
        return Table(answers[0]["report"], answers[0]["text"])
    reports = _reports(answers)
    rows = sorted((row for report in reports for row in report["rows"]), key=_place)
    merged = {"columns": reports[0]["columns"], "rows": rows, **_effort(reports)}
    _require(len(rows) or bool(merged["stopped"]))
    return Table(merged, Table(merged).render())


def check(template: Template, /, claim: str | Callable[..., object], **family: Any) -> Check:
    """Tests a claim on a family, which is given as for `table`.

    The claim is an expression, or a function whose parameters name variables and facts, such as
    `lambda a, b, winner: (winner == 2) == (a == b)`.
    """
    cases = Family(template, family)
    if callable(claim):
        return _check_function(cases, claim)
    request = {"command": "check", "claim": claim}
    answers = cases.run(request)
    if len(answers) == 1:
        return Check(answers[0]["report"], answers[0]["text"])
    failures = [report["counterexample"] for report in _reports(answers)]
    first = min(filter(None, failures), key=_place, default=None)
    # Each chunk stopped at a counterexample of its own, so count again up to the first.
    reports = _reports(cases.run(request, up_to(first["vars"])) if first else answers)
    checked, unknown = (sum(report[name] for report in reports) for name in ("checked", "unknown"))
    _require(checked + unknown)
    return _verdict(checked, unknown, first, _effort(reports))


def _check_function(cases: Family, claim: Callable[..., object]) -> Check:
    names = list(inspect.signature(claim).parameters)
    variables = {span.split("=")[0] for span in cases.study["ranges"]}
    spelt_out = cases.study["heaps"] or cases.study["shapes"]
    facts = [
        name
        for name in names
        if name not in {*variables, "line", "position"} and not (spelt_out and name[1:].isdigit())
    ]
    report, checked, unknown = _table(cases, facts).json, 0, 0
    for row in report["rows"]:
        if row.get("stopped"):
            unknown += 1
            continue
        checked += 1
        known = {**Result(row), **row["vars"]}
        if not claim(**{name: known[name] for name in names}):
            return _verdict(checked, unknown, row, _effort([report]))
    return _verdict(checked, unknown, None, _effort([report]))


def _verdict(checked: int, unknown: int, failure: Any, effort: dict[str, Any]) -> Check:
    holds = False if failure else None if effort["stopped"] else True
    report = {"holds": holds, "checked": checked, "unknown": unknown, "counterexample": failure}
    if failure:
        text = (
            f"The claim fails in case {checked + unknown}.\nCounterexample: {failure['position']}"
        )
    else:
        text = (
            f"The claim {'holds in all' if holds else 'is undecided. It holds in'} {checked} cases."
        )
    return Check({**report, **effort}, text)


def fair(
    template: Template, /, orders: Iterable[str] = (), *, search: int | None = None, **family: Any
) -> Fairness:
    """Compares turn orders on a position, or on a family that is given as for `table`."""
    orders = [orders] if isinstance(orders, str) else [*orders]
    orders += [family.pop("order")] if "order" in family else []
    answers = Family(template, family).run({"command": "fair", "orders": orders, "search": search})
    if len(answers) == 1:
        return Fairness(answers[0]["report"], answers[0]["text"])
    reports = _reports(answers)
    # A search ranks each chunk by itself, so its entries are matched by name.
    shares = {share["order"]: dict(share) for share in reports[0]["orders"]}
    for report in reports[1:]:
        for share in {share["order"]: share for share in report["orders"]}.values():
            for name in _COUNTS:
                shares[share["order"]][name] += share[name]
    merged = [shares[share["order"]] for share in reports[0]["orders"]]
    _require(sum(merged[0][name] for name in _COUNTS))
    if search:
        merged.sort(key=_imbalance)
    line = "{order}: player 1 wins {player1}, player 2 {player2}; {draws} drawn, {unknown} unknown"
    return Fairness({"orders": merged, **_effort(reports)}, "\n".join(map(line.format_map, merged)))


def _imbalance(share: Any) -> tuple[bool, int, int, str]:
    gap = abs(share["player1"] - share["player2"])
    return share["unknown"] > 0, gap, len(share["order"]), share["order"]
