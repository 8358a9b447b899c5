"""Times the Python package beside the command line and beside a hand-written recursion.

Run it with a release wheel installed, and the native `zug` as its argument.
"""

import functools
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import zug

START = (150, 170)


def wythoff(a: int, b: int) -> Iterator[tuple[int, int]]:
    for k in range(1, a + 1):
        yield a - k, b
    for k in range(1, b + 1):
        yield a, b - k
    for k in range(1, min(a, b) + 1):
        yield a - k, b - k


def by_hand() -> bool:
    @functools.cache
    def wins(a: int, b: int) -> bool:
        # A list, so that it visits the whole graph, as zug does.
        return not all([wins(*option) for option in wythoff(a, b)])

    return wins(*START)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    hand, game = seconds(by_hand), zug.impartial(wythoff)
    first = seconds(lambda: zug.solve(game(*START)))
    further = seconds(lambda: zug.solve(game(*START), order="snake"))
    print(f"functools.cache {hand:.2f} s; first answer {first / hand:.2f}x that time")
    print(f"a further order {hand / further:.0f}x as fast")

    command = [sys.argv[1], "value", "cram 5x8", "--threads=1", "--json", "--no-cache"]
    native = min(json.loads(subprocess.check_output(command))["seconds"] for _ in range(3))
    wrapped = min(seconds(lambda: zug.value("cram 5x8", threads=1)) for _ in range(3))
    print(f"a built-in game {wrapped / native:.2f}x the command line's time")


if __name__ == "__main__":
    main()
