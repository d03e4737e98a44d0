"""The bundled libraries, loaded once for all the tests."""

from exercises.generator import choose
from exercises.library import Library, bundled_names

LIBRARY = Library.bundled()
BUNDLED = [Library.bundled(name) for name in bundled_names()]
load = LIBRARY.load
TERMS = LIBRARY.terms_for(load("easy-quiz"))


def part(exercise, name, **params):
    return choose(load(exercise), None, {k: str(v) for k, v in params.items()}).part(name)


def diagnosed(posed, text):
    return posed.diagnose(posed.judge(text))
