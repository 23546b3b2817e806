"""A club with no store behind it that can be exported, and can take in another's export."""

from itertools import count

import msgspec

from dicecup.club.exchange.archive import archive, records_in
from dicecup.club.exchange.archive_file import read_archive
from dicecup.club.exchange.restore import plan_restore
from dicecup.club.nights import Period
from tests.support.clubs import NOW, Book

_origins = count()


class MovingClub(Book):
    def __init__(self, **settings):
        self.records = {}
        super().__init__(**settings)
        self.origin = f"club{next(_origins)}"

    def apply(self, event):
        super().apply(event)
        self.records[self.version] = records_in(event)

    def export(self, night=None):
        return msgspec.json.encode(archive(self, self.records, night and Period(night, night)))

    def restore(self, data):
        plan = plan_restore(self, read_archive(data), NOW)
        self.log(*plan.events)
        return plan
