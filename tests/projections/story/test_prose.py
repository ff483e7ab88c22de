"""A summary's Markdown."""

import pytest

from projections.story.prose import cut, plain_text, prose_of


def spelled(prose):
    return "".join(
        each.text
        if each.kind == "text"
        else f"{each.kind}{each.href and f'={each.href}'}[{each.text}{spelled(each.children)}]"
        for each in prose
    )


@pytest.mark.parametrize(
    ("markdown", "tree"),
    [
        ("One *two*\nthree\n\n**four**", "p[One em[two]break[]three]p[strong[four]]"),
        ("- a\n- b\n\n3. c", "ul[li[p[a]]li[p[b]]]ol[li[p[c]]]"),
        ("[the map](https://example.org/a?b)", "p[link=https://example.org/a?b[the map]]"),
        ("# The end", "p[strong[The end]]"),
        ("<b onclick=x>Bo</b> &amp; `a<b`", "p[<b onclick=x>Bo</b> & code[a<b]]"),
        ("![a dragon](https://example.org/a.png)", "p[a dragon]"),
        ("[a](file:///etc) [b](../up) [c](//example.org)", "p[[a](file:///etc) b c]"),
        ("[a](JaVaScRiPt:alert(1))", "p[[a](JaVaScRiPt:alert(1))]"),
        ("    indented\n\n---", "p[indented]p[---]"),
    ],
)
def test_only_paragraphs_emphasis_lists_and_safe_links_are_kept(markdown, tree):
    assert spelled(prose_of(markdown)) == tree


@pytest.mark.parametrize("markdown", [">" * 500 + " deep", "- " * 500 + "deep", "*a " * 900 + "deep" + " a*" * 900])
def test_any_depth_of_nesting_keeps_the_words_in_a_shallow_tree(markdown):
    prose = prose_of(markdown)
    assert "deep" in plain_text(prose) and spelled(prose).count("[") < 30


def test_an_opening_is_cut_at_a_word():
    assert cut(plain_text(prose_of("They **broke** the gate,\n\n- and ran")), 22) == "They broke the gate…"
