import re

from tests.support.client import ask, ok
from tests.support.server import ThreadServer
from tests.support.terminal import dicecup


def test_whoever_runs_the_server_makes_new_links_while_it_runs(tmp_path):
    db = tmp_path / "dicecup.db"
    server = ThreadServer(db)

    def new_keys(*arguments):
        printed = dicecup("tournament", "links", *arguments, "--db", db, "--public-url", "https://dice.example/").out
        return re.findall(rf"https://dice.example/tournament#{cup['id']}\.(\S+)", printed)

    def roles(*keys):
        return [ask(f"{server.url}/api/tournaments/{cup['id']}", key=key).body.get("role") for key in keys]

    try:
        assert "no tournaments" in dicecup("tournament", "list", "--db", db).out
        cup = ok(ask(f"{server.url}/api/tournaments", {"name": "The Cup", "players": ["Ann", "Bo"]}))
        assert dicecup("tournament", "list", "--db", db).out == f"{cup['id']}  The Cup\n"
        earlier = [cup["key"], cup["look_key"], *new_keys(cup["id"])]
        assert roles(*earlier) == ["organiser", "look"] * 2
        assert roles(*new_keys("the cup", "--revoke"), *earlier) == ["organiser", "look", *[None] * 4]
        assert 'no tournament "Other"' in dicecup("tournament", "links", "Other", "--db", db).err
    finally:
        server.stop()
