"""Positions, as the command line writes them."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from zug import _bridge

if TYPE_CHECKING:
    from zug._game import Game


@dataclass(frozen=True, eq=False)
class Position:
    """A position such as `Position("chomp 3x4")`. Positions add, subtract and negate."""

    text: str
    states: tuple[tuple[Game, Hashable], ...] = ()

    def __add__(self, other: Position | str) -> Position:
        other = as_position(other)
        return Position(f"{self.text} + {other.text}", self.states + other.states)

    def __neg__(self) -> Position:
        return Position(f"-({self.text})", self.states)

    def __sub__(self, other: Position | str) -> Position:
        return self + -as_position(other)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Position({self.text!r})"

    def _repr_svg_(self) -> str:
        return str(_bridge.ask({"command": "draw"}, self, {})["text"])


def as_position(position: object) -> Position:
    return position if isinstance(position, Position) else Position(str(position))
