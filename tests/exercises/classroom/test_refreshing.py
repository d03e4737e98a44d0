from tests.authoring import asking, write_exercise


def test_a_new_parameter_has_its_default_on_the_sheets_that_are_out(ssaem):
    file, n = write_exercise(asking("Twice {n}?", "2n")), "n = { from = 3, to = 40 }\n"
    ssaem("set", "new", "week", "--count", 3, "--exercise", file, "--no-pdf")
    write_exercise(asking("{m} times {n}?", "m*n"), params=n + "m = { from = 3, to = 9 }")
    assert ssaem("set", "refresh", "week").code == 2
    write_exercise(asking("{m} times {n}?", "m*n"), params=n + "m = { default = 2, of = [3, 9] }")
    refreshed = ssaem("set", "refresh", "week")
    assert (refreshed.code, "answer of" in refreshed.out) == (0, False)
    assert ssaem("set", "add", "week", "999", "Late").code == 0
