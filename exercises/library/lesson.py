"""A library's lesson: short pages in reading order, from its `lesson` folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from exercises import say
from exercises.document.template import Template
from exercises.faults import Fault
from exercises.library import Library, numbered_files
from exercises.loading import BadExercise, read_toml
from exercises.model import Page, Term
from exercises.variant import full_title
from grader import BadInput
from grader.judging.rubric import require_names
from grader.judging.scope import Definitions, Scope
from grader.maths.columns import as_float
from grader.text.messages import Joined, Phrase, Verbatim


class Lesson:
    """No page is read until it is asked for."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.files = numbered_files(library.folder / "lesson")

    def page(self, id: str) -> "LessonPage":
        number = [*self.files].index(id) + 1
        return LessonPage(self._library, self.files[id], number, len(self.files))

    def pages(self) -> list["LessonPage"]:
        if not self.files:
            raise BadInput(say("no-lesson"))
        return [*map(self.page, self.files)]

    def page_for(self, exercise: str) -> "LessonPage":
        """The first that lists it, or else the first of all."""
        pages = self.pages()
        return next((page for page in pages if exercise in page.written.exercises), pages[0])

    def named(self, name: str) -> "LessonPage":
        """By its id or number, or by one of the library's exercises."""
        pages = self.pages()
        by_name = {str(page.number): page for page in pages} | dict(
            zip(self.files, pages, strict=True)
        )
        if name in by_name:
            return by_name[name]
        if name in self._library.files:
            return self.page_for(name)
        known = ", ".join(f"{number} {id}" for number, id in enumerate(self.files, 1))
        raise BadInput(say("no-such-page", name=name, known=known))


class LessonPage:
    """A link to what the library lacks is left out here, and reported by lint."""

    def __init__(self, library: Library, path: Path, number: int, of: int) -> None:
        self._library, self.number, self._of = library, number, of
        self.written = read_toml(path, Page)
        self.scope = Scope(Definitions((), {}), {})
        for name, formula in self.written.values.items():
            with _blamed_on(path, f"values.{name}"):
                require_names([name])
                self.scope.definitions.define(name, str(formula))
        self.explorer_settings: dict[str, float] = {}
        """Empty where the page does not invite the explorer."""
        for name, formula in self.written.explorer.items():
            with _blamed_on(path, f"explorer.{name}"):
                self.explorer_settings[name] = as_float(self.scope.value(str(formula)))

    @property
    def title(self) -> Phrase:
        title = Verbatim(self.written.title)
        return say("page-title", number=self.number, of=self._of, title=title)

    @property
    def text(self) -> Phrase:
        return Template(self.written.text, self.scope)

    @property
    def example(self) -> Phrase | None:
        return Template(self.written.example, self.scope) if self.written.example else None

    @property
    def exercises(self) -> dict[str, Phrase]:
        """Their titles, by id."""
        ids = (id for id in self.written.exercises if id in self._library.files)
        return {id: full_title(self._library.load(id).exercise) for id in ids}

    @property
    def terms(self) -> list[Term]:
        known = {term.id: term for term in reversed(self._library.all_terms)}
        return [known[id] for id in self.written.terms if id in known]

    @property
    def explorer_label(self) -> Phrase:
        settings = (f"{name} = {value:g}" for name, value in self.explorer_settings.items())
        return say("page-explorer", settings=", ".join(settings))

    def explained(self, term: Term, *, with_example: bool) -> Phrase:
        texts = filter(None, (term.meaning, term.example if with_example else None))
        return Joined(tuple(Template(text, self.scope) for text in texts))


@contextmanager
def _blamed_on(path: Path, field: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadExercise(path, Fault(field, error.message)) from None


def name_of(term: Term) -> Phrase:
    """Its first word in each language: `signal` and `신호`."""
    hangul = (word for word in term.words if any("가" <= sign <= "힣" for sign in word))
    first = next(iter(term.words), term.id)
    return Verbatim({"en": first, "ko": next(hangul, first)})
