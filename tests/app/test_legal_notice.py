from contextlib import ExitStack

import pytest

from tests.support.one_address import wait_until_playable
from tests.support.server import ProcessServer
from tests.web.test_legal_link import NOTICE, expect_to_reach_the_notice


@pytest.mark.slow
def test_the_kept_app_links_it_and_its_service_worker_lets_it_through(built, phones, tmp_path):
    (file := tmp_path / "legal.txt").write_text(NOTICE, "utf-8")
    with ExitStack() as stack:
        server = ProcessServer(tmp_path / "dicecup.db", "--app", str(built), "--legal", str(file))
        stack.callback(server.kill)
        page = phones.open(server.url)
        wait_until_playable(page)
        assert page.reload().from_service_worker
        assert expect_to_reach_the_notice(page).evaluate("Boolean(navigator.serviceWorker.controller)")
