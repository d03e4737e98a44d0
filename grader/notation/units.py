"""The unit that a question names, in the spellings that people use for it. None is converted."""

import re
from functools import lru_cache

from grader.notation.reader import require_short
from grader.notation.symbols import fold

SIGNS = {"percent": "%", "degrees": "°"}
"""Units that the grammar also reads as operators."""

_SAME_UNIT = [
    names.split(",")
    for names in (
        "%,percent,per cent,퍼센트,프로",
        "°,deg,degree,degrees,도",
        "°C,℃,deg C,degrees Celsius,degrees,°,도",
        "€,EUR,euro,euros,유로",
        "$,USD,dollar,dollars,달러,불",
        "₩,KRW,won,원",
        "£,GBP,pound,pounds,파운드",
        "¥,JPY,yen,엔",
        "km/h,kph,kmh,km per hour,kilometres per hour,kilometers per hour",
        "m/s,m s^-1,ms^-1,m s⁻¹,ms⁻¹,metres per second,meters per second",
        "km,kilometre,kilometres,kilometer,kilometers,킬로미터",
        "m,metre,metres,meter,meters,미터",
        "cm,centimetre,centimetres,centimeter,centimeters,센티미터",
        "mm,millimetre,millimetres,millimeter,millimeters,밀리미터",
        "kg,kilogram,kilograms,킬로그램",
        "g,gram,grams,그램",
        "L,litre,litres,liter,liters,리터",
        "s,sec,second,seconds,초",
        "min,minute,minutes,분",
        "h,hr,hour,hours,시간",
        "day,days,일",
        "year,years,년",
    )
]


def _names_of(unit: str) -> list[str]:
    return next((names for names in _SAME_UNIT if unit.strip() in names), [unit.strip()])


def sign_of(unit: str | None) -> str | None:
    """The operator that this unit is, if it is one."""
    if not unit:
        return None
    return next((op for op, sign in SIGNS.items() if sign == _names_of(unit)[0]), None)


def ends_in_a_unit(text: str) -> bool:
    last = re.search(r"(?<=[\d)]) ?([^\d\s()]+)\.?$", text)
    return last is not None and any(last[1] in names for names in _SAME_UNIT)


def without_unit(text: str, unit: str) -> str:
    """`€161.68` and `161.68유로` are both 161.68. A unit that is a sign is left, as that sign."""
    require_short(text)
    return _beside_a_number(unit).sub(SIGNS.get(sign_of(unit) or "", ""), fold(text))


@lru_cache(maxsize=64)
def _beside_a_number(unit: str) -> re.Pattern[str]:
    folded = {fold(name) for name in _names_of(unit)} - {""}
    # m² folds to m^{2}, and is also typed m^2 or m2.
    plainer = {re.sub(r"\^\{(\w+)\}", way, name) for name in folded for way in (r"^\1", r"\1")}
    names = "|".join(map(re.escape, sorted(folded | plainer, key=len, reverse=True))) or "(?!)"
    after = rf"(?<=[\d)\]}}]) ?(?:(?:{names})(?![a-z\d^(/]|의)|[(\[](?:{names})[)\]])"
    before = (
        "" if sign_of(unit) else rf"|(?<![\w)])(?=[€₩£¥]|(?-i:[A-Z]{{3}}))(?:{names}) ?(?=[\d.])"
    )
    return re.compile(after + before, re.IGNORECASE)
