import io
import re
import subprocess
import sys

import click
import pytest

from tutor_tui.cli.main import ssaem as top


def test_list(ssaem):
    titles = {row["id"]: row["title"] for row in ssaem("--lang", "ko", "list", "--json").json}
    assert titles["easy-quiz"].startswith("문제 5")


def test_show_gives_keys_only_with_solution(ssaem):
    shown = ssaem("show", "more-samples", "--solution", "--json").json
    assert shown["params"] == {"p": "0.9", "G": "8", "factor": "2", "target": "0.9"}
    assert [part["value"] for part in shown["parts"]] == [pytest.approx(0.8146979811), 22]
    assert ssaem("check", "0.815", "--key", shown["parts"][0]["key"]).code == 0
    assert "0.815" not in ssaem("show", "more-samples").out
    assert "key" not in ssaem("show", "more-samples", "--json").json["parts"][0]


def test_seed_fills_in_the_parameters_that_are_not_given(ssaem):
    params = ssaem("show", "easy-quiz", "--seed", 3, "--param", "G=5", "--json").json["params"]
    assert params["G"] == "5"
    assert params["p"] != "0.95"


def test_answer(ssaem):
    result = ssaem("answer", "more-samples", "a", "1 − 0.43/2", "--json")
    assert (result.code, result.json["status"], result.json["mistake"]) == (
        1,
        "incorrect",
        "halved",
    )
    assert result.json["hint"].endswith("all 16 are right?")
    assert ssaem("answer", "more-samples", "나", "22개").code == 0


@pytest.mark.parametrize(
    "args",
    [
        ["-2^2", "--key", "-4", "--exact"],
        ["--key", "1-x", "-x+1", "--var", "x=real"],
        ["0.33", "--key", "1/3", "--digits", "2"],
    ],
)
def test_check(ssaem, args):
    assert ssaem("check", *args).code == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("show easy-quizz", "easy-quiz?"),
        ("show easy-quiz --param q=1", "G, p, p2"),
        ("show easy-quiz --param p=2", "0 < p < 1"),
        ("show easy-quiz --param p", "NAME=VALUE"),
        ("show easy-quiz --seed x", "--seed"),
        ("answer easy-quiz z 1", "a, b"),
        ("check 1 --key 1/0 --json", "zero"),
        ("check 1 --key 1 --exact --digits 2", "not both"),
        ("check 1", "--key"),
        ("practice", "needs a terminal"),
    ],
)
def test_bad_input_is_explained_in_either_language(ssaem, command, cause):
    english, korean = (ssaem("--lang", lang, *command.split()) for lang in ("en", "ko"))
    assert (english.code, english.out, korean.code) == (2, "", 2)
    assert cause in english.err
    assert "요" in korean.err


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("shwo", "혹시 show"),
        ("set", "new"),
        ("show", "EXERCISE 값이 빠졌어요"),
        ("show easy-quiz --sed 1", "--sed 옵션은 없어요. 혹시 --seed"),
        ("show easy-quiz -x", "-x 옵션은 없어요"),
        ("show easy-quiz --json=1", "--json 옵션은 값 없이"),
        ("show easy-quiz --seed x", "--seed에는 정수를"),
        ("show easy-quiz 3 4", "남았어요: 3 4"),
        ("exam --count 0", "1 이상 30 이하"),
        ("set new week --count x", "1 이상의 정수"),
        ("grade week --dates 1", "day-first, month-first 중"),
        ("override week 1 1a many", "POINTS에는 수를"),
    ],
)
def test_a_faulty_command_line_is_explained_in_korean_alone(ssaem, command, says):
    result = ssaem(*command.split(), "--lang", "ko")
    assert (result.code, says in result.err) == (2, True)
    assert not re.search(r"\b(is|not|no|such|got|missing)\b", result.err, re.IGNORECASE)


def test_an_option_without_its_value_names_its_own_command(ssaem):
    assert ssaem("set", "new", "--lang", "ko", "--seed").err == (
        "--seed 뒤에 값을 적어 주세요. `ssaem set new --help`를 참고해 주세요.\n"
    )


def test_the_language_given_to_the_tutor_holds_when_it_resumes(ssaem, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    ssaem("--lang", "ko", "practice", "--plain")
    ssaem("--lang", "en", "list")
    assert "문제 5" in ssaem("practice", "--plain").out


def command_paths(command=top, path=()):
    yield path
    if isinstance(command, click.Group):
        for name, inner in command.commands.items():
            yield from command_paths(inner, (*path, name))


@pytest.mark.parametrize("path", command_paths(), ids=" ".join)
def test_help_has_examples_in_either_language(ssaem, path):
    assert "Examples:\n  ssaem" in ssaem(*path, "--help").out
    assert "예:\n  ssaem" in ssaem("--lang", "ko", *path, "--help").out


def test_language_comes_from_the_locale(ssaem, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ko_KR.UTF-8")
    assert "맞았어요" in ssaem("check", "1", "--key", "1").out


@pytest.mark.parametrize(
    ("code", "unloaded"),
    [
        (
            "from tutor_tui.cli.main import invoke; invoke(['answer', 'easy-quiz', 'a', '0.8'])",
            "textual",
        ),
        ("import tutor_tui.terminal.app, tutor_tui.terminal.screens.practice", "sympy"),
        ("import grader; grader.check('(x+1)^2', 'x^2+2*x+1', variables={'x': 'real'})", "click"),
    ],
)
def test_heavy_libraries_stay_off_the_quick_paths(code, unloaded):
    script = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert not {unloaded, "numpy", "sympy", "openpyxl", "typst"} & set(loaded.decode().split())


def test_the_shell_completes_exercise_ids(ssaem, monkeypatch, capsys):
    monkeypatch.setenv("_SSAEM_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "ssaem practice mo")
    monkeypatch.setenv("COMP_CWORD", "2")
    with pytest.raises(SystemExit):
        ssaem()
    assert capsys.readouterr().out == "plain,more-samples\n"
