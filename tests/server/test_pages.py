"""The page's files, and what the server says of itself."""

import gzip
import json
import re
import subprocess
from pathlib import Path

import aiohttp
import pytest

import dicecup
from tests.support.client import ask, ok
from tests.support.needs import missing


@pytest.mark.parametrize("path", ["/", "/t/AAAAAA", "/t/AAAAAA/screen", "/club", "/healthz", "/nowhere"])
def test_every_answer_has_a_strict_policy(server, path):
    headers = ask(server.url + path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert not re.search(r"unsafe|\*|http|data:", headers["Content-Security-Policy"])
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "no-referrer")


def test_files_are_compressed_and_revalidated(server):
    url = f"{server.url}/static/main.js"
    plain, packed = ask(url), ask(url, headers={"Accept-Encoding": "gzip"})
    assert plain.headers["Content-Type"].startswith("text/javascript")
    assert gzip.decompress(packed.body) == plain.body
    assert ask(url, headers={"If-None-Match": plain.headers["ETag"]}).status == 304


@pytest.mark.parametrize(
    "path", ["/static/../__init__.py", "/static/%2e%2e/words/en/page.toml", "/words/en/nothing.json"]
)
def test_nothing_but_the_page_is_served(server, path):
    assert ask(server.url + path).refusal == (404, "no-such-route")


def test_a_monitor_may_ask_for_the_head_alone(server):
    assert ask(f"{server.url}/healthz", method="HEAD").status == 200


def test_words_come_by_topic(server):
    texts = ok(ask(f"{server.url}/words/de/games+errors.json"))
    assert (texts["hand.street"], texts["error.name-empty"]) == ("Straße {faces}", "Gib einen Namen ein.")
    assert (texts["hand.street-234"], texts["hand.jule"], texts["hand.total-30"]) == ("Straße 234", "Jule", "Summe 30")


def test_the_openapi_document_has_the_routes_and_every_type_it_refers_to(server):
    document = ok(ask(f"{server.url}/api/openapi.json"))
    schemas = document["components"]["schemas"]
    assert set(re.findall(r"#/components/schemas/([^\"]+)", json.dumps(document))) <= set(schemas)
    moves = document["paths"]["/api/tables/{code}/moves"]["post"]
    assert moves["requestBody"]["content"]["application/json"]["schema"] == {"$ref": "#/components/schemas/Command"}
    assert {"version", "players", "to_move", "legal", "over", "loser"} <= set(schemas["View"]["required"])


def test_what_the_games_say_of_themselves_is_compressed_for_whoever_asks(server):
    url = f"{server.url}/api/games"
    packed = ask(url, headers={"Accept-Encoding": "gzip"})
    assert json.loads(gzip.decompress(packed.body)) == ok(ask(url))


def test_hands_follow_the_rules_asked_for(server):
    hands = ok(ask(f"{server.url}/api/games/schock/hands?rules=jule&bock-over-schock-2=on"))["hands"]
    assert hands[1] == {"hand": "jule", "dice": [1, 2, 4], "price": 7}
    assert [each["hand"] for each in hands[10:13]] == ["bock-2", "schock-2", "street-456"]


def test_links_use_the_public_url(start_server):
    assert ok(ask(f"{start_server(public_url='https://dice.example').url}/api/server")) == {
        "url": "https://dice.example"
    }


def test_a_qr_code_is_a_square_with_its_finder_pattern(server):
    rows = ok(ask(f"{server.url}/api/qr", {"text": "http://192.168.0.2:8421/t/AAAAAA"}))["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert [row[:7] for row in rows[:3]] == ["1111111", "1000001", "1011101"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/t/AJKJ9H/", "/t/AJKJ9H"),
        ("/t/AJKJ9H/screen/", "/t/AJKJ9H/screen"),
        ("/ajkj9h", "/t/AJKJ9H"),
        ("/T/AJK-J9H/Screen", "/t/AJKJ9H/screen"),
        ("/club/", "/club"),
        ("/t/", "/"),
        ("//elsewhere.example/", "/"),
    ],
)
async def test_an_address_as_people_type_it_leads_to_a_page(server, typed, meant):
    async with aiohttp.ClientSession(headers={"Accept": "text/html"}) as session:
        answer = await session.get(server.url + typed, allow_redirects=False)
        assert (answer.status, answer.headers["Location"]) == (302, meant)


def test_the_openapi_document_lists_query_parameters(server):
    results = ok(ask(f"{server.url}/api/openapi.json"))["paths"]["/api/clubs/{club}/results"]["get"]
    queries = {each["name"]: each["schema"] for each in results["parameters"] if each["in"] == "query"}
    assert (set(queries), queries["count"]["maximum"]) == ({"from", "to", "skip", "count"}, 1000)


@pytest.mark.slow
def test_scripts_come_without_their_comments_and_are_the_same_code_on_the_same_lines(server):
    root, web = Path(__file__).parents[2], Path(dicecup.__file__).parent / "web"
    if not (root / "node_modules" / "typescript").exists():
        missing("TypeScript is not installed: run `npm ci`")
    scripts = {}
    for path in web.rglob("*.js"):
        name = path.relative_to(web).as_posix()
        scripts[name] = path.read_text("utf-8"), ask(f"{server.url}/static/{name}").body.decode()
    assert [name for name, (source, served) in scripts.items() if source.count("\n") != served.count("\n")] == []
    assert ["@param" in text for text in scripts["base/dom.js"]] == [True, False]
    scripts["spoilt"] = "h(`a\n// b`)", "h(`a\n`)"
    compare = ["node", Path(__file__).with_name("same_code.mjs")]
    assert json.loads(subprocess.check_output(compare, input=json.dumps(scripts).encode(), cwd=root)) == ["spoilt"]
