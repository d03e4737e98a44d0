"""Equality of formulas and of exact values."""

import pytest

from grader import BadInput, check

DOMAINS = {
    "p": "(0, 1)",
    "G": "2..64",
    "x": "real",
    "y": "real",
    "a": "real",
    "t": "(0, inf)",
    "n": "1..30",
    "k": "0..30",
    "m": "1..1000000",
}


def verdict_on(pair):
    answer, key, names = (*pair.split(" | "), "")[:3]
    return check(answer, key, digits=None, variables={name: DOMAINS[name] for name in names})


@pytest.mark.parametrize(
    "pair",
    [
        "(a-x)^6000 | (x-a)^6000 | ax",
        "(x^2+2x+1)^3000 | (x+1)^6000 | x",
        "(x^2-1)/(x-1) | x+1 | x",
        "(n^2-1)/(n-1) | n+1 | n",
        "(n+1)!/n! | n+1 | n",
        "n!/(k!(n-k)!) | C(n,k) | nk",
        "C(n,k)+C(n,k+1) | C(n+1,k+1) | nk",
        "nCk | binom(n,k) | nk",
        "x(x-1)/2 | binom(x,2) | x",
        "sum(j^2, j, 1, n) | n*(n+1)*(2*n+1)/6 | n",
        "sum(j, j, 1, m) | m*(m+1)/2 | m",
        "sqrt(x^2) | abs(x) | x",
        "(x+y+|x-y|)/2 | max(x,y) | xy",
        "-floor(-x) | ceil(x) | x",
        "ceil(x)-1 | floor(x) | x",
        "x/|x| | sign(x) | x",
        "floor(n/2)+ceil(n/2) | n | n",
        "cos(n*pi) | (-1)^n | n",
        "ln(x*y) | ln(x)+ln(y) | xy",
        "2ln|x| | ln(x^2) | x",
        "exp(y*ln(x)) | x^y | xy",
        "x^(1/3) | cbrt(x) | x",
        "x | sqrt(x)^2 | x",
        "sqrt(x-1000)*sqrt(1001-x) | sqrt((x-1000)*(1001-x)) | x",
        "log(t, 2)/3 | log(t, 8) | t",
        "1+tan(x)^2 | sec(x)^2 | x",
        "3sin(x)-4sin(x)^3 | sin(3*x) | x",
        "sin(x)cos(y)+cos(x)sin(y) | sin(x+y) | xy",
        "cosh(x)^2-sinh(x)^2 | 1 | x",
        "1-2/(e^(2x)+1) | tanh(x) | x",
        "ln(x+sqrt(x^2+1)) | asinh(x) | x",
        "pi/2-acos(p) | asin(p) | p",
        "e^x/(1+e^x) | 1/(1+exp(-x)) | x",
        "cbrt(2+sqrt(5))+cbrt(2-sqrt(5)) | 1",
        "4atan(1/5)-atan(1/239) | pi/4",
        "cos(pi/5) | (1+sqrt(5))/4",
        "10000*9999! | 10000!",
        "ceil(log(10^1000+1, 10)) | 1001",
        "floor(tanh(100)) | 0",
        "sqrt(sin(pi)) | 0",
    ],
)
def test_equal(pair):
    assert verdict_on(pair).status == "correct"


@pytest.mark.parametrize(
    "pair",
    [
        "sqrt(p)+10^-30 | sqrt(p) | p",
        "sqrt(p)+10^-900 | sqrt(p) | p",
        "sqrt(p)+10^-9000 | sqrt(p) | p",
        "sin(x)+exp(-100000) | sin(x) | x",
        "exp(p)+p^5000 | exp(p) | p",
        "(a-x)^6001 | (x-a)^6001 | ax",
        "(a-x)^6000+1 | (x-a)^6000 | ax",
        "p^G+(1-(-1)^G)/10^40 | p^G | pG",
        "p^G+max(0,1-|G-37|) | p^G | pG",
        "min(m, 999999) | m | m",
        "m+max(0,1-|m-77777|) | m | m",
        "max(x,-10^40) | x | x",
        "sqrt((x+10^20)^2)-10^20 | x | x",
        "x+max(0,0.001-|x-123.456|) | x | x",
        "x+max(0,1-(3x-500)^2) | x | x",
        "x+max(0,min(-x-1000,-y-1000)) | x | xy",
        "floor(x+10^-12) | floor(x) | x",
        "min(p,0.999999999999) | p | p",
        "floor(x/10^15) | floor(x/10^16) | x",
        "x+max(0,sin(x)-0.999999) | x | x",
        "x+floor(sin(x)^2+0.0001) | x | x",
        "ln(x)+ln(y) | ln(x*y) | xy",
        "2ln(x) | ln(x^2) | x",
        "sqrt(x)^2 | x | x",
        "asin(sin(x)) | x | x",
        "atan(x)+atan(1/x) | pi/2 | x",
        "x+sin(pi*x) | x | x",
        "2n/(1+(-1)^n) | n | n",
        "1.4142135623730950488016887242096980785696718753769480731766797379907324784621 | sqrt(2)",
        "exp(pi*sqrt(163)) | 262537412640768744",
        "10000!+1 | 10000!",
        "tanh(1000) | 1",
        "0.333 | 1/3",
    ],
)
def test_different(pair):
    assert verdict_on(pair).status == "incorrect"


@pytest.mark.parametrize(
    ("pair", "basis"),
    [
        ("1-(p^G+(1-p)^G) | 1-p^G-(1-p)^G | pG", "exact"),
        ("exp(G*ln(p)) | p^G | pG", "proved"),
        ("2sin(x)cos(x) | sin(2*x) | x", "proved"),
        ("(a-x)^6000 | (x-a)^6000 | ax", "proved"),
        ("sqrt(5+2*sqrt(6)) | sqrt(2)+sqrt(3)", "proved"),
        ("4atan(1/5)-atan(1/239) | pi/4", "precision"),
    ],
)
def test_verdict_records_what_equality_rests_on(pair, basis):
    assert verdict_on(pair).basis == basis


@pytest.mark.parametrize(
    ("key", "options", "cause"),
    [
        ("1-(", {}, "The key cannot be used"),
        ("1/0", {}, "divides by zero"),
        ("0,5", {}, "two answers"),
        ("about 3", {}, "about"),
        ("P", {"variables": {"p": "real"}}, "“P”"),
        ("sqrt(-1-x^2)", {"variables": {"x": "real"}}, "no real value"),
        ("x", {"variables": {"x": "(1, 0)"}}, "no domain for x"),
        ("x", {"variables": {"x": "integers"}}, "no domain for x"),
        ("1", {"variables": {"sin": "real"}}, "cannot be a name"),
        ("1", {"digits": 0}, "digits"),
        ("1", {"lang": "fr"}, "language"),
    ],
)
def test_bad_key_or_option_raises(key, options, cause):
    with pytest.raises(BadInput, match=cause):
        check("1", key, **options)
