#!/usr/bin/env python3
"""Counts how often a win for Left or for Right survives the compensation order."""

import json
import subprocess
from collections.abc import Iterator
from itertools import combinations, product


def boards(game: str, rows: int, columns: int, marks: str) -> Iterator[str]:
    for cells in map("".join, product(marks, repeat=rows * columns)):
        yield f"{game} " + "|".join(
            cells[at : at + columns] for at in range(0, len(cells), columns)
        )


def graphs(game: str, vertices: int) -> Iterator[str]:
    """Every labelled graph, with vertex 0 already taken by player 1."""
    pairs = [f"{a}-{b}" for a, b in combinations(range(vertices), 2)]
    for kept in product((False, True), repeat=len(pairs)):
        edges = [pair for pair, keep in zip(pairs, kept, strict=True) if keep]
        yield f"{game} edges={','.join([*map(str, range(vertices)), *edges])} x=0"


def at_most(stones: int, positions: Iterator[str]) -> Iterator[str]:
    return (text for text in positions if sum(map(text.split()[1].count, "xo")) <= stones)


FAMILIES = {
    "Domineering, 3x4 with any holes": boards("domineering", 3, 4, ".#"),
    "Clobber, 2x4 with any stones": boards("clobber", 2, 4, ".xo"),
    "Toads and Frogs, 8 cells": boards("toads", 1, 8, ".tf"),
    "NoGo, 3x3 with up to 2 stones": at_most(2, boards("nogo", 3, 3, ".xo")),
    "Amazons, 2x4 with up to 3 amazons": at_most(3, boards("amazons", 2, 4, ".xo")),
    "Col, 5 vertices with one taken": graphs("col", 5),
    "Snort, 5 vertices with one taken": graphs("snort", 5),
    "Hackenbush, two stalks of 3": (
        f"hackenbush {''.join(edges[:3])} {''.join(edges[3:])}"
        for edges in product("brg", repeat=6)
    ),
}


def winners(positions: str, order: str, first: str) -> list[int]:
    command = ["zug", "table", "--from", "-", "--order", order, "--starts", first]
    done = subprocess.run(
        [*command, "--json", "--no-cache"],
        input=positions,
        capture_output=True,
        text=True,
        check=True,
    )
    return [row["winner"] for row in json.loads(done.stdout)["rows"]]


def main() -> None:
    for name, family in FAMILIES.items():
        positions = "\n".join(family)
        columns = [winners(positions, *terms) for terms in product(("(12)", "122(12)"), "12")]
        decided = [row for row in zip(*columns, strict=True) if row[0] == row[1]]
        kept = sum(len(set(row)) == 1 for row in decided)
        print(f"{name}: {kept} of {len(decided)} ({kept / len(decided):.0%})")


if __name__ == "__main__":
    main()
