import pytest
from flint import fmpq

from exercises.document.template import Template
from grader.judging.scope import Definitions, Scope

DEFINITIONS = Definitions(("n", "p"), {"twice": "2n"})


def filled(source, n, p):
    return Template(source, Scope(DEFINITIONS, {"n": fmpq(n), "p": fmpq(p, 10)}))


@pytest.mark.parametrize("source", ["All {n}", "{twice:2}", "$1 - {p}^{n}$", "{n|one|# p}", "n"])
def test_two_fillings_have_one_signature_just_if_they_read_the_same(source):
    templates = [filled(source, n, p) for n in (3, 4) for p in (1, 2)]
    pairs = {(template.signature("en"), template.text("en")) for template in templates}
    assert len(pairs) == len({one for one, _ in pairs}) == len({text for _, text in pairs})
