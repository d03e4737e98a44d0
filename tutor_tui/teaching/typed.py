"""What a typed line does. Some words do what a function key does, since laptops hide those keys."""

import re

from tutor_tui.teaching.dialogue import Act, Dialogue, Move

COMMANDS = {
    "help": ("help", "도움말"),
    "hint": ("hint", "힌트", "?"),
    "solution": ("solution", "풀이"),
    "whole_solution": ("whole solution", "전체 풀이", "full solution", "풀이 전체"),
    "new_variant": ("new", "새문제"),
    "exercises": ("list", "목록", "progress", "진도"),
    "warm_up": ("warm-up", "준비운동", "warmup"),
    "explore": ("explore", "탐색"),
    "lesson": ("lesson", "수업"),
    "app.language": ("language", "언어", "english", "한국어"),
    "app.switch_theme": ("theme", "테마"),
    "app.quit": ("quit", "끝", "exit", "종료"),
}
ACTS = {"hint": Act.HINT, "solution": Act.STEP, "whole_solution": Act.SOLUTION}
"""Those of them that are moves in the conversation."""
_ACTIONS = {word.replace(" ", ""): action for action, words in COMMANDS.items() for word in words}
_POLITENESS = re.compile(
    r"^(?:please|(?:can|could|may)(?:i|we|you)(?:please)?(?:have|get|see)?|i(?:need|want|'dlike)"
    r"|showme|giveme|the|another|onemore|a(?=hint))+"
    r"|[을를]?(?:하나만?)?더?좀?(?:보여)?"
    r"(?:주세요|줘요?|줄래요?|주실래요|(?:주실|줄)수있[나어을][까요]*|요|,?please)?[.!?]*$"
)
_PAGE = re.compile(r"(?:lesson|수업)(?: *(?P<number>\d+)쪽?| +(?P<id>[a-z][a-z0-9-]*))")


def typed_command(text: str) -> str | None:
    bare = text.replace(" ", "").casefold()
    return _ACTIONS.get(bare) or _ACTIONS.get(_POLITENESS.sub("", bare))


def move_for(text: str, dialogue: Dialogue, command: str | None = None) -> Move | None:
    """An empty line asks for more of a solution that is under way, and otherwise is no move."""
    if command in ACTS:
        return Move(ACTS[command])
    if text:
        return Move(Act.ANSWER, text)
    return Move(Act.STEP) if dialogue.is_between_steps else None


def typed_page(text: str) -> str | None:
    """The page that `lesson 3`, `수업 3쪽` or `lesson ink` names."""
    named = _PAGE.fullmatch(text.casefold())
    return named and (named["number"] or named["id"])
