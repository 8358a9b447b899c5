"""Positions, as the command line writes them."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Rational
from typing import TYPE_CHECKING

from zug import _bridge

if TYPE_CHECKING:
    from zug._game import Game


@dataclass(frozen=True, eq=False)
class Position:
    """A position or value, such as `Position("chomp 3x4")` or `Position("{1|-1}")`.

    Positions add, subtract and negate, and compare by their values.
    """

    text: str
    states: tuple[tuple[Game, Hashable], ...] = ()

    def __add__(self, other: Position | str | int) -> Position:
        other = as_position(other)
        return Position(f"{self.text} + {other.text}", self.states + other.states)

    def __radd__(self, other: str | int) -> Position:
        return as_position(other) + self

    def __rsub__(self, other: str | int) -> Position:
        return as_position(other) - self

    def __neg__(self) -> Position:
        return Position(f"-({self.text})", self.states)

    def __sub__(self, other: Position | str | int) -> Position:
        return self + -as_position(other)

    def relation(self, other: Position | str | int) -> str:
        """`=`, `<`, `>` or `||`, under alternating normal play."""
        other = as_position(other)
        first, second = {"position": self.text}, {"position": other.text}
        request = {"command": "compare", "first": first, "second": second}
        report = _bridge.send(request, _bridge.expand(self + other, {}), {})["report"]
        if report["stopped"]:
            raise RuntimeError(report["stopped"])
        return str(report["relation"])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position | str | Rational)
            and self.relation(as_position(other)) == "="
        )

    def __lt__(self, other: Position | str | int) -> bool:
        return self.relation(other) == "<"

    def __gt__(self, other: Position | str | int) -> bool:
        return self.relation(other) == ">"

    def __le__(self, other: Position | str | int) -> bool:
        return self.relation(other) in ("<", "=")

    def __ge__(self, other: Position | str | int) -> bool:
        return self.relation(other) in (">", "=")

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Position({self.text!r})"

    def _repr_svg_(self) -> str:
        return str(_bridge.ask({"command": "draw"}, self, {})["text"])


def as_position(position: object) -> Position:
    return position if isinstance(position, Position) else Position(str(position))
