"""A tournament through the service's operations, with its tables played on their own routes."""

from tests.support.direct import DirectTable


def names(count):
    return [f"P{number}" for number in range(1, count + 1)]


class DirectTournament:
    def __init__(self, direct, id, key, look_key):
        self.direct, self.id, self.key, self.look_key = direct, id, key, look_key

    @classmethod
    async def found(cls, direct, players=8, **fields):
        schedule = {"table_size": 4, "rounds": 1, "games": 1, "cut": 4, "lives": 1}
        body = {"name": "The Cup", "players": names(players), "house": {"halves": 2}, **schedule, **fields}
        return cls(direct, **await direct.ask("/api/tournaments", body))

    async def ask(self, path="", body=None, method=None, key=None, **request):
        return await self.direct.ask(f"/api/tournaments/{self.id}{path}", body, key or self.key, method, **request)

    async def do(self, action, **fields):
        return await self.ask(f"/{action}", {"id": self.direct.new_id(), **fields})

    async def draw(self):
        return [DrawnTable(self.direct, table) for table in (await self.do("draw"))["tables"]]

    async def column(self, name):
        """Of the ranking, by player, without those for whom it is nothing."""
        return {each["name"]: each[name] for each in (await self.ask())["ranking"] if each[name]}


class DrawnTable(DirectTable):
    def __init__(self, direct, drawn):
        super().__init__(direct, drawn["code"], drawn["key"])
        self.players = drawn["players"]
        self.seats = {name: seat for seat, name in enumerate(self.players, 1)}

    async def tally(self, *losers, by="host"):
        """Each loses a half or a final."""
        for name in losers:
            view = await self.do("lost", by, seat=self.seats[name])
        return view

    async def sweep(self, name, by="host"):
        return await self.tally(name, name, by=by)
