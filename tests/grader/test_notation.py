"""Ways of writing a value. Each table is one kind of notation."""

import pytest

from grader import check

SIGNAL = "1-0.9^16-0.1^16"


def spellings(table):
    return [(key, text) for key, texts in table.items() for text in texts]


EXACT = {
    "7/8": [
        *("⅞", "7⁄8", "７／８", r"\frac78", r"\dfrac{7}{8}", r"{7 \over 8}", "7 out of 8"),
        "8분의7",
        *("87.5%", "87,5 %", "87.5 percent", "87.5프로", "0{,}875", "875e-3", "8.75E−01", ".875"),
        *("8.75 x 10^-1", "8.75×10⁻¹", r"8.75\times10^{-1}", "8.75*10**(-1)", "8.75 e-1", "+7/8"),
        *("=1-POWER(0.5,3)", "=1-POWER(0,5;3)", "1-pow(2,-3)", "1-2 x 0.5^4", "1-{2[0.5^4]}"),
        *(r"\(\frac{7}{8}\)", r"$$\boxed{\frac{7}{8}}$$", "1-2 (0.5)^4", "1-0,5^3", "7/8 (0.875)"),
        *("1-0.5의 3제곱", "1 minus 0.5 cubed", "\ufeff0.875\u200b", "\xa00.875\t", "**0.875**"),
    ],
    "3/2": ["1 1/2", "1½", "1 ½", r"1\frac{1}{2}", "1과 2분의 1", "150%", "1.5.", "1.5!"],
    "-3/2": ["-1 1/2", "−1½", "마이너스 1.5", "negative 1.5", "'-1.5", "(-1.5)", "- 1,5"],
    "1048576": [
        "1,048,576",
        "1 048 576",
        "1_048_576",
        r"1\,048\,576",
        "1\u202f048\u202f576",
        "2²⁰",
    ],
    "1/4": ["0.5(1-0.5)", "0.5 (1-0.5)", "(1/2)(0.5)", "0.5(0.5)", "0.250(1)", "0·25", "¹⁄₄"],
    "7/3": [r"2.\overline{3}", "Fraction(7, 3)", "sympy.Rational(7,3)", "2.1+0.2\\overline{3}"],
    "6": ["SUM(1,2,3)", "sum([1, 2, 3])", "max([1,6])", "=FLOOR(6.9,1)", "lcm(2,3)", "gcd(12,18)"],
    "2": [r"\log_24", "17 mod 5", "(3+4)%5", "4sin(30도)", "2파이/pi"],
    "56": [
        *("nCr(8,3)", "COMBIN(8;3)", "math.comb(8, 3)", r"\binom83", r"{8 \choose 3}"),
        "8 choose 3",
        *("_8C_3", "{}_{8}C_{3}", r"{}_8\mathrm{C}_3", "⁸C₃", "8c3", "P(8,2)", "₈P₂"),
        "PERMUT(8,2)",
        *("FACT(8)/FACT(3)/FACT(5)", "factorial(8)//factorial(6)", "Binomial[8,3]"),
    ],
    "55": [
        *("sum(k, k, 1, 10)", "sum(k,k,1,10)", "Sum(i, (i, 1, 10))", "sum(j, j=1..10)"),
        *("sum(k for k in range(11))", "sum(k**2 for k in range(1,6))", "Σ_{k=1}^{10} k"),
        *(r"\sum_{n=1}^5 n^2", r"\sum\limits^{10}_{k=1}k", "∑_(k=1)^10 k"),
    ],
    "3": [
        *("log_2 8", "log₂8", "log2(8)", r"\log_{2}(8)", "LOG(8,2)", "log10(1000)", "lg 1000"),
        *("log(1,000)/log(10)", "ln 8 / ln 2", "log8/log2", "ln(e^3)", "∛27", "³√27", "cbrt(27)"),
        *(r"\sqrt[3]{27}", "root(81, 4)", "∜81", "루트 9", "Sqrt[9]", "np.sqrt(9)", "SQRT(9)"),
        *("⌈2.1⌉", "⌊3.9⌋", r"\left\lceil 2.1 \right\rceil", "ROUNDUP(2.1,0)", "INT(3.9)", "|-3|"),
        *("CEILING(2.1, 1)", "CEILING.MATH(2.1)", "round(2.5)", "||-2|-5|", "max(1,2,3)"),
        "MOD(7,4)",
        *("min(3, 4)", "-(-27)^(1/3)", "three", "셋", "세 개", "6sin(pi/6)", "6 sin 30°"),
        "3sec(0)",
        *("3(sin^2 1 + cos²(1))", "6 sin^-1(1)/π", "3cosh(0)", "3tanh(2)coth(2)", "3*PI()/math.pi"),
    ],
    "22": [
        *("G=22", "G >= 22", r"G \geq 22", "at least 22", "22 or more", "22개 이상", "G는 22예요"),
        *("최소 G는 22입니다.", "The answer is 22.", "I think it's 22 samples", "(나) 22", "b) 22"),
        *("1b: 22", "Answer: G = 22", r"22\text{ samples}", r"\boxed{G=22}", "스물두 개", "22?"),
        *("twenty-two", "22개인 것 같아요", "22명이요", "22개가 필요해요", "G_min = 22", "답은 22"),
        *("ln(0.1)/ln(0.9) = 21.85 ≈ 22", "G ≥ 21.85 → G = 22", "21.85, so 22", "최소한 22번"),
        *("22 ≤ G", r"G_{\min}=22", "총 22개", "22개 (올림)", "22 (rounded up)", "G=22일 때"),
    ],
}


@pytest.mark.parametrize(("key", "text"), spellings(EXACT))
def test_spelling_has_exactly_this_value(key, text):
    assert check(text, key, digits=None).status == "correct"


@pytest.mark.parametrize(
    "text",
    [
        *("P(signal) = 0.815", "P(16) = 0.815", "확률은 약 81.5%입니다", "≒0.815", "~0.815"),
        "0.815!",
        *("0.815 (81.5%)", "0.815(81.5%)", "1-0.9^16 (0.815)", "0.815 (3 s.f.)", "0.8147…"),
        *("The probability is approximately 0.815.", "0.815 정도요", "0.815쯤", "0.815요~"),
        "ans=.815",
        *(
            "P(X=2) = 0.815",
            "P(0<X<16) ≈ 0.815",
            r"\hat{p}=0.815",
            r"\mathbb{E}[X]=0.815",
            "σ² = 0.815",
        ),
        *(
            "따라서 0.815",
            "그러므로 답은 0.815",
            "답) 0.815",
            "81.5%의 확률",
            "approx. 0.815",
            "`0.815`",
        ),
        *(
            "1-p^G = 1-0.9^16 = 0.815",
            r"\begin{aligned} P &= 1-0.9^{16} \\ &\approx 0.815 \end{aligned}",
        ),
        *("0.43² ≈ 0.185니까 시그널 확률은 0.815요", "0.9^16 = 0.185\n1 - 0.185 = 0.815"),
        *("1-0.9^16\n= 1-0.185\n= 0.815", "1-0.9^16\r\n0.815", "0.9^16 = 0.185, so 0.815"),
        *("p = 0.9, G = 16, 1-0.9^16 = 0.815", "1-0.9^16 = 0.8", "1-0.9^16 = 0.8147 = 81.5%"),
        *("1-0.9^16 = 0.814", "0.815 to 3 significant figures", "a 81.5% chance", '"0.815"'),
    ],
)
def test_words_and_working_around_a_right_answer(text):
    assert check(text, SIGNAL).status == "correct"


@pytest.mark.parametrize(
    "text",
    [
        *("0.815가 아니에요", "it isn't 0.815", "the answer is not 0.815", "P ≠ 0.815"),
        "P != 0.815",
        *("0.8~0.82", "0.8 to 0.815", "between 0.81 and 0.815", "0.815 ± 0.01", "0.785 또는 0.815"),
        *("0.785; 0.815", "0.785\n0.815", "0.815\n0.785", "0.785 0.815", "0.785 and 0.815"),
        "x<0.815",
        *("at most 0.815", "less than 0.815", "0.815 이하", "0.815 미만", "P <= 0.815"),
        "0.9 ≥ 0.815",
        *("half of 0.815", "half: 0.815", "wrong: 0.815", "0.815 thousand", "0.815의 절반"),
        "2:0.815",
        *("C(8,2) = 0.815", "1-p = 0.815"),
        *("(a) 0.185 (b) 0.815", "0.185, 0.815", "a=0.785; a=0.815", "①", "0.815 = 0.5 = 0.815"),
        *("1-0.9^8/2 = 0.815", "inf", "sqrt(-1)", "log(0)", "tan(pi/2)", "1/(sqrt(2)^2-2)", "5!!"),
        *("=", "()", "sin", "C(8)", "sqrt(1, 2)", "1 3/2", "__import__('os')", "0.815\x00"),
    ],
)
def test_no_single_value_is_never_marked(text):
    assert check(text, SIGNAL).status == "unreadable"


@pytest.mark.parametrize(
    "text",
    ["", "?", "??", "-", "I don't know", "I don’t know.", "idk", "잘 모르겠습니다", "몰라요ㅠㅠ"],
)
def test_no_answer_is_blank(text):
    assert check(text, SIGNAL).status == "blank"


@pytest.mark.parametrize(
    ("text", "key", "variables"),
    [
        (
            "2hit_rate + false_alarm_rate^2",
            "2*hit_rate + false_alarm_rate^2",
            "hit_rate false_alarm_rate",
        ),
        ("p_2 + p₂ + P2 + p_{2}", "4*p2", "p p2"),
        (r"μ̂(1-\hat{\mu}) + mu", "mu*(2-mu)", "mu"),
        ("mu^2 + µ", "μ^2 + μ", "μ"),
        (r"\frac{dy}{dx} = 2x = y", "2*x", "x"),
        ("2e-1", "2*e-1", "e"),
        ("pi", "p*i", "p i"),
        ("A-a", "A-a", "a A"),
        ("sin 2x cos x", "sin(2*x)*cos(x)", "x"),
        ("2sinxcosx", "sin(2*x)", "x"),
        ("x²y³ + xʸ⁻¹", "x^2*y^3 + x^(y-1)", "x y"),
        ("f(x) = (1-x)2", "2-2*x", "x"),
        ("y = (x+1)^2 = x^2+2x+1", "(1+x)^2", "x"),
        ("2|x|y", "2*y*abs(x)", "x y"),
        ("e^-x", "exp(-x)", "x"),
        (r"\frac{x}{2}\cdot\ln x", "x*ln(x)/2", "x"),
    ],
)
def test_names_in_formulas(text, key, variables):
    domains = dict.fromkeys(variables.split(), "(0, 5)")
    assert check(text, key, variables=domains).status == "correct"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("8!/3!5!", "56"),
        ("22!", "22"),
        ("3,250", "3.25"),
        ("2e-1", "2*e-1"),
        ("1/2 (0.5)", "0.5"),
        ("log 1000", "3"),
        ("6/2(1+2)", "1"),
    ],
)
def test_asks_where_only_the_unusual_reading_is_right(text, key):
    verdict = check(text, key, digits=None)
    assert (verdict.status, verdict.message[:12]) == ("unreadable", "Did you mean")


@pytest.mark.parametrize(
    ("text", "english", "korean"),
    [
        ("1-(0.9^16", "1-▸(0.9^16  Add )", "괄호가 닫히지"),
        ("1-0.9^", "1-0.9^▸", "빠졌어요"),
        ("0.8 15", "0.8 ▸15", "기호가 빠졌어요"),
        ("sqr(2)", "Did you mean sqrt?", "혹시 sqrt"),
        ("1-ㅔ^16", "한/영", "한/영"),
        ("1-p^16", "“p”", "“p”는"),
        ("1-0.9^16 = 0.785", "1 − 0.9¹⁶ is not 0.785", "이어지지 않아요"),
        ("1 = 2-1 = 3 = 4", "2 − 1 is not 3", "2 − 1 ≠ 3"),
    ],
)
def test_message_points_at_the_place(text, english, korean):
    assert english in check(text, SIGNAL).message
    assert korean in check(text, SIGNAL, lang="ko").message


def test_verdict_says_which_reading_it_took():
    assert check("2,646", "2650").reading == "2646"
    assert check("1-2*sqrt(1/4)**3", "0.75").reading == "1 − 2(√(1/4))³"
