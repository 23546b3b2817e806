import time

from tests.support.client import TableClient, ask
from tests.support.clubs import ClubClient
from tests.support.server import server, start_server  # noqa: F401
from tests.support.terminal import dicecup

DAYS = 24 * 3600


def test_old_tables_go_only_when_asked_and_beside_a_running_server(server):  # noqa: F811
    server.skip(time.time() - server.now() - 40 * DAYS)  # The command goes by the real time.
    old, clubs = TableClient(server, "Joe"), ClubClient(server).table("Anna")
    server.skip(40 * DAYS)
    new = TableClient(server, "Kim")

    def prune(*flags):
        return dicecup("prune", "--db", server.db, *flags)

    assert "0 tables" in prune().out
    unasked = prune("--days", "30")
    assert (unasked.status, "--yes" in unasked.err, ask(old.url).status) == (2, True, 200)
    assert "Deleted 1 table." in prune("--days", "30", "--yes").out
    assert [table.send("reopen", version=0).status for table in (old, clubs, new)] == [404, 200, 200]
