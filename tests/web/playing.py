"""Plays a game through the API, as a phone would."""

from itertools import count

NAMES = ["Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]


class Table:
    def __init__(self, client, format="tower", players=2, playgroup=None, **options):
        asked = {"format": format, "players": NAMES[:players], "first": 0, "options": options}
        reply = client.post("/api/games", json={**asked, "playgroup": playgroup})
        assert reply.status_code == 201, reply.json
        self.client = client
        self.id = reply.json["id"]
        self.path = f"/api/games/{self.id}"
        self._serials = count(1)

    def send(self, type, *, id=None, group=None, override=None, **fields):
        request = {
            "request_id": id or f"request-{next(self._serials)}",
            "command": {"type": type, **fields},
            "group": group,
            "override": override,
        }
        return self.client.post(f"{self.path}/commands", json=request)

    def do(self, type, **fields):
        reply = self.send(type, **fields)
        assert reply.status_code == 200, reply.json
        return reply.json

    def refused(self, status, type, **fields):
        before = self.view
        reply = self.send(type, **fields)
        assert reply.status_code == status, reply.json
        assert self.view == before
        return reply.json["error"]

    def tap(self, seat=0, delta=-1, **fields):
        return self.do("change_life", seat=seat, delta=delta, **fields)

    @property
    def view(self):
        return self.client.get(self.path).json

    @property
    def life(self):
        return [player["life"] for player in self.view["players"]]

    @property
    def history(self):
        return self.client.get(f"{self.path}/history").json["entries"]
