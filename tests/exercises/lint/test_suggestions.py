from pathlib import Path

CODES = """title = "Codes"
[params]
n = { default = 12, from = 9, to = 30 }
k = { default = 4, from = 3, to = 5 }
[[parts]]
kind = "count"
prompt = "How many codes of {k} symbols can be made from {n} symbols?"
key = "n^k"
"""


def test_suggestions_can_be_pasted_and_are_no_findings(ssaem):
    path = Path("codes.toml")
    path.write_text(CODES, encoding="utf-8")
    first = ssaem("lint", "codes.toml")
    blocks = first.out[first.out.index("# A common") : first.out.rindex("No findings")]
    assert (first.code, 'formula = "perm(n, k)"' in blocks) == (0, True)

    path.write_text(CODES + blocks, encoding="utf-8")
    second = ssaem("lint", "codes.toml")
    assert (second.code, "perm(n, k)" in second.out) == (0, False)
    reply = ssaem("answer", "codes.toml", "a", "11880", "--json").json
    assert reply["mistake"] == "repeats-forbidden-a"
