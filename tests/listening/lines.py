"""Model-written, model-labelled lines of students. ⟦ ⟧ marks the answer that a line commits to."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from exercises.listening.features import StudentLine
from exercises.listening.landmarks import Landmarks
from tests.library import part

FOLDER = Path(__file__).parent


@cache
def landmarks(exercise, name):
    return Landmarks(part(exercise, name))


class Labelled(NamedTuple):
    exercise: str
    part: str
    label: str
    marked: str

    @property
    def text(self):
        return re.sub("[⟦⟧]", "", self.marked)

    @property
    def line(self):
        return StudentLine(self.text, landmarks(self.exercise, self.part))

    def committed(self, line):
        """The numbers of the mentions that say what is marked."""
        words = re.search("⟦(.*)⟧", self.marked)[1]
        # A Korean numeral is one only before a counter.
        alone = StudentLine(words + " 개" * bool(re.fullmatch("[가-힣]+", words)), line.landmarks)
        return [n for n, meaning in enumerate(line.meanings) if {meaning} == {*alone.meanings}]


def labelled(pattern):
    rows = (
        row for path in sorted(FOLDER.glob(pattern)) for row in path.read_text("utf-8").splitlines()
    )
    return [Labelled(*row.split("\t")) for row in rows]
