"""After `freeze`, `python -m tests.released.freeze_phone` adds what a phone of this release stores, and its backup."""

import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import msgspec
from playwright.sync_api import expect

from dicecup.app.phone.backup import FORMAT, VERSION, Backup
from dicecup.app.site.build import site_of
from tests.released.freeze import KEY, NOW, start_frozen
from tests.support.app import Host, gathered, go, restore, save_backup, see_restored
from tests.support.browser import Phones, launch_chromium

# Neither knows the app's schema, so both will do for every release.
DUMP = """async () => {
    const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result) });
    const database = await done(indexedDB.open("dicecup")), stores = {};
    for (const name of database.objectStoreNames) {
        const store = database.transaction(name).objectStore(name);
        const indexes = [...store.indexNames].map((index) => store.index(index))
            .map(({ name, keyPath, unique }) => ({ name, keyPath, unique }));
        const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
        stores[name] = { keyPath: store.keyPath, indexes, keys: store.keyPath ? [] : keys, values };
    }
    return { version: database.version, stores };
}"""
LOAD = """({ version, stores }) => new Promise((resolve, reject) => {
    const opening = indexedDB.open("dicecup", version);
    opening.onupgradeneeded = () => {
        for (const [name, { keyPath, indexes, keys, values }] of Object.entries(stores)) {
            const store = opening.result.createObjectStore(name, { keyPath });
            for (const { name, keyPath, unique } of indexes) store.createIndex(name, keyPath, { unique });
            values.forEach((value, nth) => store.add(value, keys[nth]));
        }
    };
    opening.onsuccess = () => resolve(opening.result.close());
    opening.onerror = () => reject(opening.error);
})"""


def freeze_phone(release: Path, into: Path, phones: Phones, host: Host, scratch: Path) -> None:
    """The phone is given the logs of the release's store.db, which has every kind of entry, and opens each table."""
    server = start_frozen(shutil.copy(release / "store.db", scratch))
    store = server.service.store
    logs = server.run(store.logs())
    entries = [entry for log in logs for entry in server.run(store.read(log))]
    clubs = server.run(server.service.clubs.names())
    server.stop()
    codes = [log.removeprefix("table/") for log in logs if log.startswith("table/")]
    notes = {f"key.{code}": KEY for code in codes}
    notes["clubs"] = [{"id": club, "key": KEY, "name": name, "role": "keep"} for club, name in clubs.items()]
    (scratch / "logs.json").write_bytes(msgspec.json.encode(Backup(FORMAT, VERSION, NOW, notes, entries)))
    page = phones.open(host.url)
    restore(page, scratch / "logs.json")
    see_restored(page)
    for code in codes:
        go(page, f"{host.url}?t={code}")
        expect(page.locator(".bar")).to_be_visible()
    go(page, host.url)
    save_backup(page, into / "phone-backup.json")
    with (into / "phone.json").open("x", encoding="utf-8") as file:
        print(json.dumps(page.evaluate(DUMP), ensure_ascii=False), file=file)


if __name__ == "__main__":
    folder = Path(__file__).parent / version("dicecup")
    if (folder / "phone.json").exists() or folder.name == "1.0.0":
        raise SystemExit(f"{folder.name} has been released, and its files are never rewritten.")
    with tempfile.TemporaryDirectory() as temporary, launch_chromium() as browser:
        static_host = Host(Path(temporary, "host"), site_of(gathered()))
        freeze_phone(folder, folder, Phones(browser), static_host, Path(temporary))
