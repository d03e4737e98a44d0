"""The trained model on lines that it was not trained on. `measure.py` gives the figures."""

from collections import Counter

import pytest

from tests.listening.lines import labelled
from tests.listening.measure import outcome


@pytest.mark.parametrize("name", ["first", "development"])
def test_most_lines_are_understood_and_none_is_marked_on_a_guess(name):
    outcomes = Counter(map(outcome, labelled(f"held-out/{name}.tsv")))
    assert outcomes["understood"] >= 0.85 * outcomes.total()
    assert outcomes["charged wrongly"] == 0
    assert outcomes["solved falsely"] == 0


def test_nothing_but_short_commonplaces_is_both_trained_and_tested_on():
    trained = {row.text for row in labelled("training/*.tsv")}
    assert [
        r.text for r in labelled("held-out/*.tsv") if r.text in trained and len(r.text) > 24
    ] == []
