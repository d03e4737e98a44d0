from pathlib import Path

import pytest

from exercises.generator import choose
from exercises.listening.replies import options_named
from grader.diagnosis.ideas import catalogue
from grader.text.messages import LANGUAGES
from tests.library import LIBRARY
from tests.student import answer, learner
from tutor_tui.teaching.asides import from_query
from tutor_tui.teaching.session import Session


class Said:
    def __init__(self, text):
        self.text = text


@pytest.mark.parametrize("idea", catalogue().values(), ids=list(catalogue()))
def test_each_reply_to_an_ideas_question_is_understood(idea):
    key = from_query(idea.query()).key
    for lang in LANGUAGES:
        for wordings, is_right in ((idea.right, True), (idea.wrong, False)):
            for words in wordings[lang].split(", "):
                named = options_named(Said(words), key.kind)
                if not words.isdigit():
                    assert [str(n - 1) in key.accepted for n in named] == [is_right], words


@pytest.mark.parametrize(
    ("key", "wrong", "reply"),
    [
        ("12^4", "11880", "it can be picked again"),
        ("1-1/2^8", "1-8/2^8", "1"),
        ("0.5/(12/3)^2", "(3/12)^2", "0.5"),
        ("2/7+3/5", "5/12", "one whole"),
    ],
)
def test_the_tutor_takes_the_reply_to_its_question(tmp_path, key, wrong, reply):
    path = Path(tmp_path, "own.toml")
    path.write_text(f'title = "Own"\n[[parts]]\nprompt = "How much?"\nkey = "{key}"', "utf-8")
    session = Session(learner(), choose(LIBRARY.load(str(path)), None, {}))
    answer(session, wrong)
    assert "That's right" in answer(session, reply)
