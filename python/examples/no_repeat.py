"""Nim in which you may not take the amount that was just taken."""

import zug


@zug.impartial
def no_repeat(barred, *heaps):
    for index, heap in enumerate(heaps):
        for taken in range(1, heap + 1):
            if taken != barred:
                yield taken, *heaps[:index], heap - taken, *heaps[index + 1 :]


if __name__ == "__main__":
    for order in ("alternating", "compensation", "snake"):
        print(zug.solve(no_repeat(0, 3, 5, 7), order=order))
