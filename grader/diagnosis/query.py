"""What the teacher says about a slip, and the reply that would show it to be understood."""

from msgspec import Struct

from grader.maths.tree import Expr
from grader.text.messages import Lang, Phrase, together


class Query(Struct, frozen=True):
    """With neither a value nor a pair, it asks about the student's own working: yes or no."""

    observation: Phrase | None
    question: Phrase
    value: Expr | None = None
    either: tuple[Phrase, Phrase] | None = None
    """The right reply and the wrong one, each as its wordings with commas between."""

    def text(self, lang: Lang) -> str:
        return together(self.observation, self.question).text(lang)
