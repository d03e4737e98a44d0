"""A course on a server of the test's own, and its students' browsers."""

import json
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from html import unescape
from pathlib import Path
from urllib.parse import quote

import httpx
import uvicorn

from tests.classroom import QUESTIONS, Semester, read_table
from tutor_tui.web.app import application
from tutor_tui.web.site import Site

AS_A_SCRIPT = {"accept": "application/json"}

EVERY_INPUT = """
id = "inputs"
title = "A <b>rope</b>"
story = '''
A rope is $L = {n}$ m long.

| Piece | Length |
|---|---|
| First | $\\frac{L}{2}$ |
'''
params.n = { default = 10, from = 12, to = 400, step = 2 }

[[parts]]
prompt = "How long is half of it?"
key = "n/2"

[[parts]]
prompt = "Half of it is"
kind = "choice"
key = "shorter"
options = [{ id = "shorter", label = "shorter" }, { id = "longer", label = "longer" }]

[[parts]]
prompt = "Which are lengths?"
kind = "choices"
key = ["metre", "mile"]
options = [
    { id = "metre", label = "a metre" },
    { id = "litre", label = "a litre" },
    { id = "mile", label = "a mile" },
]

[[parts]]
prompt = "Why can you halve it again and again?"
kind = "written"
key = "Half of a length is still a length."
"""


@contextmanager
def server_in_a_thread(folder, reports):
    config = uvicorn.Config(
        application(Site(Path(folder), reports.append)), log_config=None, lifespan="off"
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


@contextmanager
def server_process(folder):
    """`ssaem serve`, and its address."""
    command = [sys.executable, "-c", "from tutor_tui.cli.main import main; main()"]
    with subprocess.Popen(
        [*command, "serve", Path(folder).resolve(), "--port", "0"],
        cwd=Path(__file__).parents[1],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            yield process, re.search(r"http://[\d.]+:\d+", process.stdout.readline())[0]
        finally:
            process.kill()


class ServedTerm(Semester):
    def open_at(self, url):
        self.url, self.http = (
            url,
            httpx.Client(verify=False, trust_env=False, follow_redirects=True),
        )
        self.links("--url", url)

    def links(self, *options):
        result = self.ssaem("course", "links", self.name, *options)
        assert result.code == 0, result.err
        return result

    def link(self, id):
        rows = read_table(f"{self.name}/links.csv")
        return next(row["link"] for row in rows if row["student_id"] == id)

    def window(self, id, name="week1"):
        return Window(self.http, f"{self.link(id)}/{quote(name)}")

    def release(self, name="week1"):
        assert self.ssaem("set", "release", f"{self.name}/{name}").code == 0


class Window:
    """One student's page of one set."""

    def __init__(self, http, url):
        self.http, self.url = http, url
        self.load()

    def load(self):
        self.page = self.get()
        return self.page

    def get(self, path=""):
        return self.http.get(self.url + path)

    def post(self, path, **fields):
        return self.http.post(self.url + path, data=fields)

    def hidden(self, name):
        return unescape(re.search(f'name="{name}" value="([^"]*)"', self.page.text)[1])

    @property
    def texts(self):
        return {label: seen[0] for label, seen in json.loads(self.hidden("seen")).items()}

    def hand_in(self, answers):
        """As the form does, with whatever stands in the other fields."""
        fields = self.texts | _by_question(answers)
        return self.post("", sheet=self.hidden("sheet"), seen=self.hidden("seen"), **fields)

    def save(self, answers):
        fields = _by_question(answers)
        seen = json.dumps({label: [self.texts[label]] for label in fields})
        return self.http.post(f"{self.url}/save", data=fields | {"seen": seen}, headers=AS_A_SCRIPT)

    def read(self, answers):
        return self.http.post(f"{self.url}/read", data=answers, headers=AS_A_SCRIPT)


def _by_question(answers):
    return answers if isinstance(answers, dict) else dict(zip(QUESTIONS, answers, strict=True))


def words(response):
    """What a page says, without its markup."""
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())
