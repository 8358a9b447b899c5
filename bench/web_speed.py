"""Times the machine's replies in `zug serve`, alone and for a class beside one hard request.

Its argument is the `zug` to run.
"""

import http.client
import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

PLAYERS = 30


def post(address: str, command: str, body: object) -> Any:
    connection = http.client.HTTPConnection(address)
    headers = {"Content-Type": "application/json"}
    connection.request("POST", f"/api/{command}", json.dumps(body), headers)
    return json.load(connection.getresponse())["report"]


def play(address: str, position: str, pause: float) -> list[float]:
    """The time of each reply in one game of the machine against itself."""
    times: list[float] = []
    actions: list[str] = []
    while len(actions) < 12:
        started = time.perf_counter()
        request = {"query": {"position": position}, "actions": actions, "skill": 100}
        advice = post(address, "play", request)["advice"]
        times.append(time.perf_counter() - started)
        if advice is None:
            break
        actions.append(advice["action"])
        time.sleep(pause)
    return times


def measure(address: str) -> None:
    games = [game["examples"][0] for game in post(address, "games", {})["games"]]
    slowest, position = max((max(play(address, game, 0)), game) for game in games)
    print(f"one player: the slowest reply takes {1000 * slowest:.0f} ms, in {position}")

    hard = {"query": {"position": "domineering 11x11", "order": "snake"}}
    threading.Thread(target=post, args=(address, "solve", hard), daemon=True).start()
    with ThreadPoolExecutor(PLAYERS) as pool:
        runs = pool.map(lambda seat: play(address, games[seat % len(games)], 0.25), range(PLAYERS))
        times = sorted(reply for run in runs for reply in run)
    print(f"{PLAYERS} players: 95th percentile {1000 * times[len(times) * 95 // 100]:.0f} ms")


if __name__ == "__main__":
    with subprocess.Popen([sys.argv[1], "serve", "--port=0"], stdout=subprocess.PIPE) as server:
        assert server.stdout
        try:
            measure(server.stdout.readline().decode().split("/")[2])
        finally:
            server.terminate()
