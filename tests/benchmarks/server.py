"""A simulated class on the server: python -m tests.benchmarks.server [STUDENTS]

Each student has a connection of their own, and sends what the page's script would, at its pace.
They run on the same machine as the server, and their times include the wait for their own turn.
"""

import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import uvloop

from exercises.classroom.deadline import change_deadline
from tests.benchmarks.processes import SSAEM, row
from tests.classroom import read_table, write_table
from tests.serving import server_process

SCRIPT = (Path(__file__).parents[2] / "tutor_tui/web/static/network.js").read_text("utf-8")
READING_PACE, SAVING_PACE = (
    int(re.search(rf"{name}_DELAY_MS = ([\d_]+)", SCRIPT)[1]) / 1000
    for name in ("READING", "SAVING")
)
EXERCISES = ("easy-quiz", "more-samples", "outliers", "undoing-a-layer", "flat-points")
TYPING_SECONDS, RUSH_SECONDS, HEAVY_TYPISTS = 15, 10, 5
HEAVY = "+".join(f"sqrt({n})^{n}/({n}!)" for n in range(2, 100))


class Browser:
    def __init__(self, link, keys):
        self.address, self.keys = urlsplit(link), keys
        self._idle = []

    def close(self):
        while self._idle:
            self._idle.pop()[1].close()

    async def send(self, path, fields=None):
        """The status, and the seconds that it took."""
        start = time.perf_counter()
        where = self.address.hostname, self.address.port
        reader, writer = self._idle.pop() if self._idle else await asyncio.open_connection(*where)
        body = urlencode(fields or {})
        writer.write(
            f"{'GET' if fields is None else 'POST'} {self.address.path}/week{path} HTTP/1.1\r\n"
            "Host: class\r\nAccept: application/json\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        self._idle.append((reader, writer))
        return int(head[9:12]), time.perf_counter() - start

    async def keep_sending(self, path, pace, until, times):
        """Some answer as far as it has been typed, with never a pause for thought."""
        await asyncio.sleep(random.uniform(0, pace))
        while time.time() < until:
            label, key = random.choice([*self.keys.items()])
            status, seconds = await self.send(path, {label: key[: random.randint(1, len(key))]})
            assert status == 200, status
            times.append(seconds)
            await asyncio.sleep(pace)

    async def keep_overloading(self, until):
        while time.time() < until:
            await self.send("/read", dict.fromkeys(self.keys, HEAVY))
            await asyncio.sleep(0.05)

    async def open_at(self, moment, path):
        self.close()
        await asyncio.sleep(moment - time.time())
        status, seconds = await self.send(path)
        assert status == 200, status
        return seconds

    async def hand_in_at(self, moment):
        await asyncio.sleep(moment - time.time())
        status, seconds = await self.send("", self.keys)
        assert status == 303, status
        return seconds + (await self.send("/receipt"))[1]


def ssaem(*args):
    return subprocess.run([SSAEM, *map(str, args)], check=True, capture_output=True).stdout


def report(what, times, process, target=""):
    status = Path(f"/proc/{process.pid}/status").read_text()
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    row(f"{what}, p95 of {len(times):,}", statistics.quantiles(times, n=20)[-1], peak, target)


async def opening(browsers, seconds, path):
    moments = (time.time() + random.uniform(0, seconds) for _ in browsers)
    return await asyncio.gather(
        *(b.open_at(at, path) for b, at in zip(browsers, moments, strict=True))
    )


async def typing(browsers, heavy=()):
    until, readings, saves = time.time() + TYPING_SECONDS, [], []
    await asyncio.gather(
        *(browser.keep_sending("/read", READING_PACE, until, readings) for browser in browsers),
        *(browser.keep_sending("/save", SAVING_PACE, until, saves) for browser in browsers),
        *(browser.keep_overloading(until) for browser in heavy),
    )
    return readings, saves


async def a_week(course, process, browsers):
    report("opening the sheet within 30 s", await opening(browsers, 30, ""), process)
    readings, saves = await typing(browsers)
    report("live reading", readings, process, "within 0.1 s and 300 MB")
    report("saving", saves, process)
    readings, _ = await typing(browsers[HEAVY_TYPISTS:], browsers[:HEAVY_TYPISTS])
    report(f"live reading beside {HEAVY_TYPISTS} who overload it", readings, process)

    due = int(time.time()) + RUSH_SECONDS + 2
    change_deadline(course / "week", datetime.fromtimestamp(due, UTC).isoformat(" "), None, None)
    rush = (b.hand_in_at(due - random.uniform(0, RUSH_SECONDS)) for b in browsers)
    report("hand-in to receipt, in the last 10 s", await asyncio.gather(*rush), process)
    students = json.loads(ssaem("grade", course / "week", "--json"))["students"]
    on_time = sum(student["score"] == student["out_of"] for student in students)
    print(f"On time, with full marks: {on_time} of {len(students)}")

    ssaem("set", "release", course / "week", "--yes")
    report("opening the marks within 30 s", await opening(browsers, 30, ""), process)
    report("starting practice within 30 s", await opening(browsers, 30, "/practice/2"), process)


def run(size=500):
    random.seed(1)
    print(f"\nThe server, with {size} students")
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch, "course")
        roster = write_table(
            Path(scratch, "class.csv"), [["id"], *([f"S{n}"] for n in range(size))]
        )
        ssaem("course", "new", course, "--roster", roster)
        ssaem("set", "new", course / "week", "--no-pdf", *(f"--exercise={e}" for e in EXERCISES))
        keys = {}
        for line in read_table(course / "week/key.csv"):
            keys.setdefault(line["student_id"], {})[line["question"]] = line["answer"].lstrip("'")
        with server_process(course) as (process, url):
            ssaem("course", "links", course, "--url", url)
            links = read_table(course / "links.csv")
            browsers = [Browser(line["link"], keys[line["student_id"]]) for line in links]
            uvloop.run(a_week(course, process, browsers))


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
