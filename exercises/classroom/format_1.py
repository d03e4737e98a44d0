"""Upgrades the sets and handouts that 0.1.0 wrote. It works on plain JSON, and so never ages."""

from typing import Any, TypeAlias

from msgspec import DecodeError

from grader.text.messages import in_one

Json: TypeAlias = dict[str, Any]


def upgraded(file: Json) -> Json:
    upgrade = _set_problem if file["kind"] == "set" else _handout_problem
    try:
        return file | {"format": 2, "problems": [*map(upgrade, file["problems"])]}
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise DecodeError(repr(error)) from None


def _set_problem(problem: Json) -> Json:
    """The exercise stood in two halves: a recipe with no prose, and each part as it was asked."""
    recipe, asked = problem["recipe"], problem["parts"]
    excuses = {(m["id"], p): m["may_equal"] for m in recipe["mistakes"] for p in m["parts"] or [""]}
    exercise = recipe | {
        "id": problem["exercise"],
        "title": problem["title"],
        "story": problem.get("story"),
        "parts": [_part(*halves) for halves in zip(recipe["parts"], asked, strict=True)],
        "mistakes": [
            _mistake(mistake, part, excuses)
            for part in asked
            for mistake in part["question"].get("mistakes", ())
        ],
    }
    points = {part["id"]: part["points"] for part in asked}
    return {"exercise": exercise, "source": problem["source"], "points": points}


def _part(recipe: Json, asked: Json) -> Json:
    return recipe | {
        "prompt": asked["prompt"],
        "hints": [{"prompt": asked["hint"]}] if "hint" in asked else [],
        "solution": asked.get("solution"),
        "carry": {carry["name"]: carry["part"] for carry in asked["question"].get("carries", ())},
    }


def _mistake(mistake: Json, part: Json, excuses: dict[tuple[str, str], list[str]]) -> Json:
    id, reply = mistake["id"], part["replies"][mistake["id"]]
    return {
        "id": id,
        "parts": [part["id"]],
        "formula": mistake["formulas"],
        "may_equal": excuses.get((id, part["id"]), excuses.get((id, ""), [])),
        "reply": in_one(reply["sentences"]),
        "did": reply.get("did"),
    }


def _handout_problem(problem: Json) -> Json:
    return problem | {"parts": [part | {"kind": _kind(part["form"])} for part in problem["parts"]]}


def _kind(form: Json) -> Json:
    if "options" in form:
        return {"kind": "choices" if form.get("several") else "choice", "options": form["options"]}
    if "variables" in form:
        return {"kind": "formula", "variables": form["variables"]}
    digits = form.get("digits", 3)
    return {"kind": "number", "digits": digits} if digits else {"kind": "count"}
