"""What lint finds by reading an exercise's sentences, as its variants fill them in."""

import contextlib
import re
from collections.abc import Iterator

from exercises.document.template import Template
from exercises.document.tree import maths_in
from exercises.faults import Fault, part_fields, templates
from exercises.flaws import MAX_STEPS_PER_VARIANT
from exercises.generator import shows
from exercises.lint import say
from exercises.lint.units import missing_unit
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader import BadInput, Status
from grader.errors import Unreadable
from grader.maths.meter import while_affordable
from grader.maths.printing import plain
from grader.notation.reader import read
from grader.notation.tokens import vocabulary_of
from grader.text.messages import LANGUAGES, Phrase, Text


def proofread(sample: list[Variant]) -> Iterator[Fault]:
    yield from untranslated(_texts(sample[0]))
    yield from _worked_arguments(sample[0])
    for place, (field, _) in enumerate(part_fields(sample[0].exercise)):
        parts = [variant.all_parts[place] for variant in sample]
        yield from _telling_hints(field, parts)
        yield from _unanswerable(field, parts)
        yield from _ambiguous_key(field, parts[0])
        yield from _unfinished_key(field, parts)
        yield from missing_unit(field, parts)


def _worked_arguments(variant: Variant) -> Iterator[Fault]:
    for field, template in templates(variant):
        for formula in template.worked_arguments():
            yield Fault(field, say("worked-argument", formula=formula))


def _telling_hints(field: str, parts: list[PosedPart]) -> Iterator[Fault]:
    """In most variants, since in a few a number in a hint may equal the answer by chance."""
    texts = {f"{field}.hints[{n}]": hint.prompt for n, hint in enumerate(parts[0].part.hints, 1)}
    texts |= {f"mistakes[{m.id}].reply": m.reply for m in parts[0].mistakes.values()}
    for place, text in texts.items():
        if 2 * sum(_tells(part.filled(text), part) for part in parts) > len(parts):
            yield Fault(place, say("hint-tells"))


def _shown_so_far(part: PosedPart) -> list[Phrase]:
    asked = part.variant.all_parts[: part.place + 1]
    return [*filter(None, [part.variant.story]), *(p.prompt for p in asked), *part.options]


def _unanswerable(field: str, parts: list[PosedPart]) -> Iterator[Fault]:
    """The student has nothing to go on but what is printed."""

    def printed(part: PosedPart) -> list[str]:
        return [phrase.text("en") for phrase in _shown_so_far(part)]

    first = parts[0]
    compiled, params = first.variant.compiled, first.variant.params
    for change in compiled.grid.changes(params, [part.variant.params for part in parts[1:4]]):
        variant = Variant(compiled, params | change, first.variant.orders)
        with contextlib.suppress(BadInput):
            compiled.grid.require_sizes(variant.params)
            twin = variant.part(first.id)
            if printed(twin) == printed(first) and twin.key.typed != first.key.typed:
                name = next(name for name in change if change[name] != params[name])
                yield Fault(f"{field}.prompt", say("hidden-param", name=name))


def _unfinished_key(field: str, parts: list[PosedPart]) -> Iterator[Fault]:
    """As when the key of "Expand (x+2)²" is `(x+2)^2`."""
    for part in while_affordable(parts, MAX_STEPS_PER_VARIANT):
        if part.kind.letters and part.judge(part.key.typed).status is Status.UNFINISHED:
            yield Fault(f"{field}.key", say("key-unfinished", answer=part.answer))


def _ambiguous_key(field: str, part: PosedPart) -> Iterator[Fault]:
    """`u/2v` and `log(x)` are taken in the usual way, which need not be the author's."""
    rubric = part.key.rubric
    if not part.kind.keys_are_formulas:
        return
    with contextlib.suppress(BadInput, Unreadable):
        usual, *others = read(
            rubric.keys[0], vocabulary_of(rubric.definitions.all_names, strict=False)
        )
        for other in others:
            if part.scope.value(plain(other.chain[-1])) != part.scope.value(rubric.keys[0]):
                yield Fault(
                    f"{field}.key", say("key-reads-two-ways", usual=str(usual), other=str(other))
                )


def _tells(hint: Template, part: PosedPart) -> bool:
    if not part.kind.keys_are_formulas:
        texts = map(hint.text, LANGUAGES)
        answers = (text[start:end] for text in texts for start, end in part.kind.answers_in(text))
        return any(part.judge(answer).status is Status.CORRECT for answer in answers)
    if part.key.value is not None:
        return shows(hint, part.key.typed)
    shown = (maths for lang in LANGUAGES for maths in maths_in(hint.document(lang)))
    formulas = (side for maths in shown for side in maths.sides)
    return any(part.judge(formula).status is Status.CORRECT for formula in formulas)


def _texts(variant: Variant) -> dict[str, Text]:
    texts = {field: template.source for field, template in templates(variant)}
    for name, lexicon in variant.compiled.grid.lexicons.items():
        translated = (word for word in lexicon.words.values() if isinstance(word.plain, dict))
        texts |= {f"params.{name}[{word.id}]": word.plain for word in translated}
    return texts | {"title": variant.exercise.title}


def untranslated(texts: dict[str, Text]) -> Iterator[Fault]:
    """One language throughout is fine. Two in some places and one in others is not."""
    used = {lang for text in texts.values() if isinstance(text, dict) for lang in text}
    for field, text in texts.items():
        if isinstance(text, dict):
            for lang in sorted(used - {lang for lang, words in text.items() if words.strip()}):
                yield Fault(field, say("untranslated", lang=lang))
        elif len(used) > 1 and re.search(r"[^\W\d_]{2}", re.sub(r"\$.*?\$|\{.*?\}", "", text)):
            yield Fault(field, say("one-language"))
