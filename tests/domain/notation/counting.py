"""A plain count of every way in which dice can fall, by throwing each of them."""

from fractions import Fraction

from domain.notation.tree import faces_of


class _NeedsAnother(Exception):
    pass


def every_throw(throw, negligible=0):
    """What `throw(draw)` gives for each run of faces, with its chance. Runs that are less likely are left out."""
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        rest = list(reversed(faces))

        def draw(sides, rest=rest):
            if not rest:
                raise _NeedsAnother(sides)
            return rest.pop()

        try:
            yield throw(draw), chance
        except _NeedsAnother as needs:
            possible = faces_of(needs.args[0])
            if chance >= negligible:
                waiting += [((*faces, face), chance / len(possible)) for face in possible]
