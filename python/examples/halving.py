"""A new heap game, from its definition to a conjecture to a LaTeX table."""

import zug


@zug.impartial
def halving(n):
    """Take at least one counter, and at most half of the heap."""
    yield from range((n + 1) // 2, n)


if __name__ == "__main__":
    print([row.vars.n for row in zug.table(halving, n=range(1, 70), where="winner == 2").rows])

    # Those are one less than the powers of two. Does that go on?
    print(zug.check(halving, lambda n, winner: (winner == 2) == (n & (n + 1) == 0), n="1..2000"))

    print(zug.table(halving, n="1..8", order="snake", show="winner,nimber").render("latex"))
