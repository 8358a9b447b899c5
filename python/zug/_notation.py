"""The rules of a user's game, and how its states are printed and read back."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Callable, Hashable, Iterable
from typing import Any
from urllib.parse import quote, unquote

from zug._zug import InputError


class Definition:
    """What the native side asks of a game."""

    def __init__(
        self, options: Callable[..., Iterable[Hashable]], impartial: bool, max_positions: int
    ) -> None:
        self.options = options
        self.impartial = impartial
        self.max_positions = max_positions
        self.verdict: Callable[..., int | None] | None = None
        self.parts: Callable[..., Iterable[Hashable]] | None = None
        self.name = re.sub(r"^\W+|\W+$", "", getattr(options, "__name__", "game"))
        self.about = (inspect.getdoc(options) or "A game defined in Python.").splitlines()[0]
        self.leading = () if impartial else (1,)
        parameters = list(inspect.signature(options).parameters.values())[len(self.leading) :]
        self.parameters = [parameter.name for parameter in parameters]
        self.spreads = len(parameters) != 1 or parameters[0].kind is parameters[0].VAR_POSITIONAL
        # A repr need not be a literal, nor unique, so states are also found by their text.
        self._by_text: dict[str, Hashable] = {}

    def _text(self, state: Hashable) -> str:
        numbers = state if self.spreads and isinstance(state, tuple) else (state,)
        if numbers and all(type(number) is int for number in numbers):
            return " ".join(map(str, numbers))
        text = quote(repr(state).replace(", ", ","), safe="(),'[]:")
        if text.count("(") != text.count(")") or isinstance(state, str):
            text = quote(repr(state), safe="'")
        while self._by_text.setdefault(text, state) != state:
            text += "~"
        return text

    def write(self, states: list[Hashable]) -> str:
        return " + ".join(f"{self.name} {self._text(state)}" for state in states) or "nim 0"

    def name_move(self, states: list[Hashable]) -> str:
        text = self._text(states[0]).replace(" ", ",")
        return "to" + re.sub(r"[^\w,.%-]", lambda match: f"%{ord(match[0]):02X}", text)

    def read(self, text: str) -> Any:
        if text in self._by_text:
            return self._by_text[text]
        if re.fullmatch(r"-?\d+([ ,]+-?\d+)*", text):
            numbers = tuple(int(word) for word in text.replace(",", " ").split())
            return numbers if self.spreads or len(numbers) > 1 else numbers[0]
        try:
            return ast.literal_eval(unquote(text))
        except (ValueError, SyntaxError, MemoryError, RecursionError):
            raise InputError(
                f"`{text}` is not a state of {self.name}; give whole numbers or a Python literal"
            ) from None

    def blame(self, error: BaseException, state: Hashable) -> None:
        error.add_note(f"while listing the moves of {self.name} from {state!r}")
