"""Functions whose names are words or products too, and so count only where they are called.

Each has its arguments, with any defaults, and what it stands for unless it is in our own table.
An argument named `data`, `xs` or `ys` is a list.
"""

from msgspec import Struct


class Signature(Struct, frozen=True):
    arguments: str
    meaning: str = ""

    @property
    def names(self) -> list[str]:
        return [argument.partition("=")[0] for argument in self.arguments.split()]

    @property
    def defaults(self) -> dict[str, str]:
        return dict(pair.split("=") for pair in self.arguments.split() if "=" in pair)


LISTS = frozenset({"data", "xs", "ys"})

_FAMILIES = {
    "norm": "mean=0 sd=1",
    "binom": "size prob",
    "pois": "lambda",
    "geom": "prob",
    "hyper": "m n k",
    "exp": "rate=1",
    "t": "df",
    "chisq": "df",
    "f": "df1 df2",
}
DISTRIBUTIONS = {
    letter + family: Signature(f"{first} {rest}")
    for family, rest in _FAMILIES.items()
    for letter, first in ("dx", "pq", "qp")
}

ARGUMENT_NAMES = {"lower.tail", "probs"}.union(*(one.names for one in DISTRIBUTIONS.values()))
"""Those that a call may give by name, as in R."""

_OURS = {
    "x": "erf erfc gamma",
    "condition yes no": "if",
    "data": "mean median samplevar popvar samplesd popsd length smallest largest total product",
    "data probs": "quantile",
    "data place": "item",
    "xs ys": "samplecov popcov cor",
}

_OTHERS = [
    ("Phi normsdist", "z", "pnorm(z)"),
    # Data
    ("average np.mean", "data", "mean(data)"),
    ("np.median", "data", "median(data)"),
    ("var var.s variance", "data", "samplevar(data)"),
    ("var.p varp pvariance np.var", "data", "popvar(data)"),
    ("sd stdev stdev.s stddev", "data", "samplesd(data)"),
    ("stdev.p stdevp pstdev np.std", "data", "popsd(data)"),
    ("len count", "data", "length(data)"),
    ("cov covariance.s", "xs ys", "samplecov(xs, ys)"),
    ("covar covariance.p", "xs ys", "popcov(xs, ys)"),
    ("corr correl pearson", "xs ys", "cor(xs, ys)"),
    ("percentile.inc", "data k", "quantile(data, k)"),
    ("quartile quartile.inc", "data k", "quantile(data, k/4)"),
    # Spreadsheets
    ("norm.dist normdist", "x m s cumulative", "if(cumulative, pnorm(x, m, s), dnorm(x, m, s))"),
    ("norm.s.dist", "z cumulative=1", "if(cumulative, pnorm(z), dnorm(z))"),
    ("norm.inv norminv norm.s.inv normsinv invnorm", "p mean=0 sd=1", "qnorm(p, mean, sd)"),
    (
        "binom.dist binomdist",
        "x n p cumulative",
        "if(cumulative, pbinom(x, n, p), dbinom(x, n, p))",
    ),
    ("binom.inv critbinom", "n p alpha", "qbinom(alpha, n, p)"),
    ("poisson.dist poisson", "x m cumulative", "if(cumulative, ppois(x, m), dpois(x, m))"),
    (
        "hypgeom.dist hypgeomdist",
        "x n M N cumulative=0",
        "if(cumulative, phyper(x, M, N - M, n), dhyper(x, M, N - M, n))",
    ),
    ("expon.dist expondist", "x r cumulative", "if(cumulative, pexp(x, r), dexp(x, r))"),
    ("t.dist", "x n cumulative", "if(cumulative, pt(x, n), dt(x, n))"),
    ("t.dist.rt", "x df", "1 - pt(x, df)"),
    ("t.dist.2t tdist", "x df tails=2", "tails*(1 - pt(x, df))"),
    ("t.inv invt", "p df", "qt(p, df)"),
    ("t.inv.2t tinv", "p df", "qt(1 - p/2, df)"),
    ("chisq.dist", "x n cumulative", "if(cumulative, pchisq(x, n), dchisq(x, n))"),
    ("chisq.dist.rt chidist", "x df", "1 - pchisq(x, df)"),
    ("chisq.inv", "p df", "qchisq(p, df)"),
    ("chisq.inv.rt chiinv", "p df", "qchisq(1 - p, df)"),
    ("f.dist", "x m n cumulative", "if(cumulative, pf(x, m, n), df(x, m, n))"),
    ("f.dist.rt fdist", "x df1 df2", "1 - pf(x, df1, df2)"),
    ("f.inv", "p df1 df2", "qf(p, df1, df2)"),
    ("f.inv.rt finv", "p df1 df2", "qf(1 - p, df1, df2)"),
    # Calculators, whose geometric distribution counts the success too
    ("normalcdf normcdf", "low high mean=0 sd=1", "pnorm(high, mean, sd) - pnorm(low, mean, sd)"),
    ("normalpdf normpdf", "x mean=0 sd=1", "dnorm(x, mean, sd)"),
    ("binompdf", "n p x", "dbinom(x, n, p)"),
    ("binomcdf", "n p x", "pbinom(x, n, p)"),
    ("poissonpdf", "mean x", "dpois(x, mean)"),
    ("poissoncdf", "mean x", "ppois(x, mean)"),
    ("geometpdf", "p x", "dgeom(x - 1, p)"),
    ("geometcdf", "p x", "pgeom(x - 1, p)"),
    ("tpdf", "x df", "dt(x, df)"),
    ("tcdf", "low high df", "pt(high, df) - pt(low, df)"),
    ("chi2cdf", "low high df", "pchisq(high, df) - pchisq(low, df)"),
    ("fcdf", "low high df1 df2", "pf(high, df1, df2) - pf(low, df1, df2)"),
]

SIGNATURES = {
    **DISTRIBUTIONS,
    **{name: Signature(arguments) for arguments, names in _OURS.items() for name in names.split()},
    **{name: Signature(*rest) for names, *rest in _OTHERS for name in names.split()},
}

FOR_AUTHORS = {
    "diff": Signature("f x order=1"),
    "integrate": Signature("f x from= to="),
    "limit": Signature("f x to side=0"),
    "subs": Signature("f x value"),
    "solve": Signature("equation x from= to="),
    "expand": Signature("f"),
    "factor": Signature("f"),
    **dict.fromkeys("det inverse transpose rank eigenvalues".split(), Signature("matrix")),
}
"""What SymPy works out. A student who could call these would have nothing left to do."""


def called_name(word: str, *, by_author: bool) -> str | None:
    """Case makes no difference, except that φ is not Φ."""
    word = word.removeprefix("\\")
    name = "Phi" if word in {"Phi", "PHI"} else word.lower().removeprefix("math.")
    is_known = name in SIGNATURES or name == "prod" or (by_author and name in FOR_AUTHORS)
    return name if is_known else None
