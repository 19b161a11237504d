import asyncio

from numgame.referee.errors import Refusal
from numgame.server.lanes import CLIENT, Lane
from numgame.server.limits import LaneSize


class Jobs:
    """Each is named by its client's letter and a number, and holds its place until it is ended."""

    def __init__(self, running, waiting, patience=60):
        self.lane, self.tasks = Lane(LaneSize(running, waiting), patience), {}
        self.started, self.refused = [], []

    async def _run(self, name):
        CLIENT.set(name[0])
        try:
            async with self.lane.place():
                self.started.append(name)
                await asyncio.Event().wait()
        except Refusal as refusal:
            self.refused.append((name, refusal.code))

    async def send(self, names):
        self.tasks |= {name: asyncio.create_task(self._run(name)) for name in names.split()}
        await asyncio.sleep(0.01)

    async def end(self, names):
        for name in names.split():
            self.tasks[name].cancel()
        await asyncio.sleep(0.01)


def test_a_newcomer_starts_at_once_and_the_least_served_goes_next():
    async def scene():
        jobs = Jobs(2, 10)
        await jobs.send("a1 a2 a3 a4 b1 c1")
        assert jobs.started == ["a1", "a2", "b1"]
        await jobs.end("a1")
        assert jobs.started[3:] == ["c1"]  # the extra place is for a client that has none
        await jobs.send("d1")
        await jobs.end("a2")
        assert jobs.started[4:] == ["d1"]  # though a3 has waited longer
        await jobs.end("b1")
        assert jobs.started[5:] == ["a3"]

    asyncio.run(scene())


def test_in_a_full_queue_the_greediest_gives_way():
    async def scene():
        jobs = Jobs(1, 3)
        await jobs.send("a1 b1 a2 a3 a4 a5 c1")
        assert jobs.refused == [("a5", "busy"), ("a4", "busy")]
        await jobs.end("a1")
        assert jobs.started == ["a1", "b1", "c1"]

    asyncio.run(scene())


def test_no_place_is_lost_to_a_client_that_leaves_or_waits_too_long():
    async def scene():
        jobs = Jobs(1, 5, patience=0.3)
        await jobs.send("a1 a2 a3")
        jobs.tasks["a1"].cancel()
        await asyncio.sleep(0)  # a2 is given the place, and leaves before it can start
        await jobs.end("a2")
        assert jobs.started == ["a1", "a3"]
        await jobs.send("a4")
        await jobs.tasks["a4"]
        assert jobs.refused == [("a4", "busy")]
        await jobs.end("a3")
        await jobs.send("a5 a6")
        assert jobs.started[2:] == ["a5"]

    asyncio.run(scene())
