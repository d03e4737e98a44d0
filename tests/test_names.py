import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_name_stands_for_two_classes():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("[get][rxu]*/**/*.py"))
    names = Counter(re.findall(r"(?m)^class ([A-Z]\w+)", source))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
