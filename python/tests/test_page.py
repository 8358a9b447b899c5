"""`zug serve`, in real headless Chromium and through its API."""

import json
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

import pytest
import zug
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def address():
    command = [Path(sys.executable).with_name("zug"), "serve", "--port", "0", "--time", "1s"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, names)), None)
        )


@pytest.fixture
def visit(browser, address):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda entry: entry.type == "error" and errors.append(entry.text))

    def go(**state):
        page.goto(f"{address}#{urlencode(state)}")
        return page

    go.errors = errors
    yield go
    page.close()
    assert errors == []


def play_out(page):
    """Clicks whatever is offered until the game ends, and gives the result."""
    offered = page.locator("#board .next, #board:not(:has(.next)) [role=button], #choices button")
    for _ in range(200):
        expect(
            offered.or_(page.get_by_text(" won.")).or_(page.get_by_text("A draw.")).first
        ).to_be_visible()
        if (status := page.inner_text("#status")).endswith((" won.", "A draw.")):
            return status
        before = page.inner_html("#play")
        offered.last.click()
        page.wait_for_function(
            "before => document.querySelector('#play').innerHTML !== before", arg=before
        )
    raise AssertionError("the game never ended")


@pytest.mark.parametrize(
    "state",
    [
        {"position": "nim 3 5 7", "order": "compensation"},
        {"position": "chomp 3x4", "machine": 1},
        {"position": "domineering 4x4", "machine": 1},
        {"position": "tictactoe", "order": "bidding:4,4", "machine": 1},
    ],
)
def test_the_machine_wins_whole_games_played_by_clicking(visit, state):
    assert play_out(visit(**state)) == "The machine won."


def test_every_game_opens_and_can_be_explained(visit):
    page = visit(why=1, machine=0)
    for game in zug.games():
        page.select_option("#game", label=game.name)
        expect(page.locator("#about")).to_have_text(game.about)
        expect(page.locator("#board svg")).to_have_attribute(
            "aria-label", zug.play(game.examples[0]).view.position
        )
        expect(page.locator("#explanation")).to_contain_text("With best play")
        expect(page.locator("#message")).to_be_hidden()
    # The table of orders asks for some that a game with cycles refuses.
    visit.errors[:] = [error for error in visit.errors if "status of 400" not in error]


def test_the_keyboard_moves_and_back_takes_it_back(visit):
    page = visit(position="nim 1 2", machine=0, why=1)
    expect(page.locator("#board .badge")).to_have_text(["L2", "L2", "W3"])
    page.get_by_role("button", name="heap 2, counter 2").press("Enter")
    expect(page.locator("#status")).to_have_text("Player 2: make a move")
    assert "2to1" in page.url
    page.go_back()
    expect(page.locator("#status")).to_have_text("Player 1: make a move")


def test_a_cell_of_the_heat_map_opens_its_position(visit):
    page = visit(tab="explore", family="chomp {m}x{n}", down="m=1..3", across="n=m..4")
    with page.expect_download() as download:
        page.get_by_text("Download CSV").click()
    assert "2,3,chomp 2x3,1" in Path(download.value.path()).read_text()
    page.get_by_role("button", name="m=2, n=3").click()
    expect(page.locator("[name=position]")).to_have_value("chomp 2x3")


def test_text_from_the_address_stays_text(visit):
    page = visit(position="achievement sets=<img/src=x> b")
    expect(page.locator("#board")).to_contain_text("<img/src=x>")
    page = visit(position="<img src=x>")
    expect(page.locator("#message")).to_contain_text("<img src=x>")
    assert page.locator("img").count() == 0
    visit.errors.clear()


def post(address, command, body, **headers):
    headers = {"Content-Type": "application/json", **headers}
    request = urllib.request.Request(f"{address}api/{command}", json.dumps(body).encode(), headers)
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return response.status, json.load(response)
    except urllib.error.HTTPError as refusal:
        return refusal.code, json.load(refusal)


def test_the_api_answers_within_its_limits(address, tmp_path):
    nim = {"query": {"position": "nim 3 5 7", "order": "compensation"}}
    assert post(address, "solve", nim)[1]["report"]["winner"] == 2
    assert post(address, "solve", nim, Host="elsewhere.invalid")[0] == 403
    assert post(address, "solve", nim, Origin="http://elsewhere.invalid")[0] == 403
    assert post(address, "solve", {"query": {"position": "nim " + "1 " * 40_000}})[0] == 413

    (tmp_path / "sets").write_text("a b")
    status, answer = post(
        address, "solve", {"query": {"position": f"achievement sets=@{tmp_path}/sets"}}
    )
    assert status == 400 and "files cannot be read" in answer["error"]

    hard = {"query": {"position": "domineering 11x{n}", "order": "snake"}, "ranges": ["n=12..99"]}
    assert post(address, "table", {"study": hard})[1]["report"]["stopped"]
