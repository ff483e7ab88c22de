"""Seeded dice expressions, each in letitroll's spelling and in that of Avrae's d20 package."""


def dice(random, endless):
    count, sides = random.randint(1, 4), random.choice((2, 3, 4, 6, 8))
    face, some = random.randint(1, sides), random.randint(1, count)
    each = [("", ""), (f"ro{face}",) * 2, (f"ro<{sides}",) * 2, (f"mi{face}",) * 2, (f"max{face}", f"ma{face}")]
    if endless:
        each += [(f"rr{face}",) * 2, (f"e{face}",) * 2, ("!", f"e{sides}"), (f"x>{sides - 1}", f"e>{sides - 1}")]
    keeps = [("", ""), ("", ""), (f"kh{some}",) * 2, (f"kl{some}",) * 2, (f"k{some}", f"kh{some}")]
    if some < count:
        keeps += [(f"dl{some}", f"pl{some}"), (f"ph{some}",) * 2]
    return tuple(f"{count}d{sides}{a}{b}" for a, b in zip(random.choice(each), random.choice(keeps), strict=True))


def expression(random, depth=2, endless=True):
    kind = random.randrange(7) if depth else random.randrange(3)
    if kind < 3:
        return dice(random, endless) if kind else (str(random.randint(0, 9)),) * 2
    one, other = (expression(random, depth - 1, endless) for _ in range(2))
    if kind == 3:
        return f"{{{one[0]},{other[0]}}}kh", f"({one[1]},{other[1]})kh1"
    if kind == 4:
        by = random.randint(2, 4)
        return f"(({one[0]})/{by})", f"(({one[1]})//{by})"
    sign = random.choice(("+", "-", " + ", "*"))
    return tuple(f"({a}{sign}{b})" if kind == 5 else f"{a}{sign}{b}" for a, b in zip(one, other, strict=True))
