import re
import string
import tomllib
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from grader.text.messages import Catalogue
from grader.text.particles import fit_particles

ROOT = Path(__file__).parents[1]
CATALOGUES = sorted(ROOT.glob("[get]*/**/messages.toml"))


def fields(wording):
    return {field for _, field, _, _ in string.Formatter().parse(wording) if field}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parent.name)
def test_every_message_has_both_languages_with_the_same_fields(path):
    for key, message in tomllib.loads(path.read_text(encoding="utf-8")).items():
        if isinstance(message, dict):
            assert message.keys() == {"en", "ko"}, key
            assert fields(message["en"]) == fields(message["ko"]) or key == "part-label", key


@pytest.mark.parametrize(
    ("template", "fitted"),
    [
        ("0.57이에요(예요)", "0.57이에요"),
        ("0.815이에요(예요)", "0.815예요"),
        ("20을(를)", "20을"),
        ("3으로(로), 7으로(로), 2으로(로)", "3으로, 7로, 2로"),
        ("0.9¹⁵은(는)", "0.9¹⁵은"),
        ("3/4이(가)", "3/4이"),
        ("50%과(와)", "50%와"),
        ("(가)을(를)", "(가)를"),
        ("“n”(이)라는, “p”(이)라는", "“n”이라는, “p”라는"),
    ],
)
def test_particles_fit_the_sound_before_them(template, fitted):
    assert fit_particles(template) == fitted


def unknown_keys(path):
    """Those named outright in a call of `say`, or of another package's."""
    module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for caller, key in re.findall(
        r'(?<![\w.])((?:\w+\.)?say\w*)\(\s*"([\w-]+)"[,)]', path.read_text("utf-8")
    ):
        catalogue = reduce(
            lambda holder, name: getattr(holder, name, None), caller.split("."), module
        )
        if isinstance(catalogue, Catalogue) and key not in catalogue.entries:
            yield f"{path.name}: {key}"


def test_every_message_that_the_code_names_is_in_its_catalogue():
    packages = ("grader", "exercises", "tutor_tui")
    paths = (path for package in packages for path in (ROOT / package).rglob("*.py"))
    assert [key for path in paths for key in unknown_keys(path)] == []
