"""Figures are well-formed, true to scale, and legible."""

import re
from base64 import b64decode
from itertools import combinations
from xml.etree import ElementTree

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from templates import markup
from templates.figures import figure, images

CROWD = [[1, 1], [2, 1], [1, 2], [2, 2], [2, 2], [3, 2], [8, 9], [9, 9]]


def source(drawing):
    return b64decode(re.search(r"base64,(.*)\)$", str(drawing))[1]).decode()


def elements(drawing, tag):
    return ElementTree.fromstring(source(drawing)).findall(f".//{{*}}{tag}")


def words(drawing):
    return ["".join(text.itertext()) for text in elements(drawing, "text")]


def dots(drawing):
    """The place and the shape of each."""
    paths = (path.get("d") for path in elements(drawing, "path"))
    found = (re.fullmatch(r"M(\S+) ([\d.]+)(m.*)", steps) for steps in paths)
    return [(complex(float(each[1]), float(each[2])), each[3]) for each in found if each]


def test_both_axes_have_one_scale_and_y_points_up():
    (origin, _), (right, _), (up, _) = dots(figure("").points([[0, 0], [8, 0], [0, 2]]))
    assert (up - origin) / (right - origin) == pytest.approx(-0.25j, abs=1e-3)


def test_unequal_scales_fill_the_frame():
    (low, _), (high, _) = dots(figure("", equal=False).points([[0, 0], [1, 5000]]))
    assert min((high - low).real, (low - high).imag) > 200


def test_groups_differ_in_shape():
    shapes = [shape for _, shape in dots(figure("").points(CROWD[:4], groups=[1, 2, 3, 1]))]
    assert len(set(shapes)) == 3
    assert shapes[0] == shapes[3]


def test_points_that_coincide_share_a_label():
    assert "x4, x5" in words(figure("").points(CROWD, "x"))


@pytest.mark.parametrize("vector", [[1, 2, 3], [sympy.I, 1], [sympy.Integer(10) ** 400, 1]])
def test_what_is_not_in_the_real_plane_has_no_figure(vector):
    assert str(figure("A vector.").arrow(vector).angle(vector, vector)) == ""


def test_text_stays_text():
    text = "a] <b> & $1 *c* (d"
    drawing = figure(text, x=text).points([[1, 1]], [text])
    assert words(drawing).count(text) == 2
    assert 'alt="a] &lt;b&gt; &amp; $1 *c* (d"' in markup.html(str(drawing))


numbers = st.one_of(st.integers(-3, 3), st.floats(-1e11, 1e11))
vectors = st.lists(numbers, min_size=1, max_size=2)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(vectors, vectors, st.booleans(), st.booleans())
def test_any_real_data_is_drawn_in_view(a, b, equal, origin):
    drawing = figure("", equal=equal, origin=origin).points([a], "x").centers([b], "z")
    drawing.line(a, "l", through=b).segment(a, b, "s")
    if origin:
        drawing.arrow(a, "a").angle(a, b, "θ")
    root = ElementTree.fromstring(source(drawing))
    width, height = float(root.get("width")), float(root.get("height"))
    assert not re.search("nan|inf", source(drawing))
    assert all(0 < at.real < width < 600 and 0 < at.imag < height < 600 for at, _ in dots(drawing))


def test_labels_are_apart_and_in_view_in_a_browser(page):
    for drawing in (
        figure("", x="risk", y="return").points(CROWD, "x").centers([[2, 1], [9, 9]], "z"),
        figure("").points([[n] for n in (1, 2, 3, 4, 20)], "x").centers([[2], [3]], "z"),
        figure("").arrow([9, 1], "a").arrow([9, 1.3], "b").angle([9, 1], [9, 1.3], "θ"),
        figure("", equal=False).points([[-25000, 0.001], [90000, 0.004]], ["first", "second"]),
    ):
        page.set_content(source(drawing))
        frame, *boxes = page.eval_on_selector_all(
            "svg, text", "all => all.map(each => each.getBoundingClientRect().toJSON())"
        )
        assert all(overlap(box, frame) > 0.99 * box["width"] * box["height"] for box in boxes)
        assert all(overlap(a, b) < 10 for a, b in combinations(boxes, 2))


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return max(across, 0) * max(down, 0)


def test_a_browser_reads_back_an_images_greys(page):
    drawing = images("Greys.", {"Before": [[0, 0.2, 1], [-1, 0.6, 7]], "After": [[0]]})
    assert words(drawing) == ["Before", "After"]
    greys = page.evaluate(
        """async address => {
            const image = new Image();
            image.src = address;
            await image.decode();
            const canvas = new OffscreenCanvas(3, 2).getContext("2d");
            canvas.drawImage(image, 0, 0);
            return [...canvas.getImageData(0, 0, 3, 2).data].filter((_, i) => i % 4 == 0);
        }""",
        elements(drawing, "image")[0].get("href"),
    )
    assert greys == [0, 51, 255, 0, 153, 255]


@pytest.mark.parametrize("equal", [True, False])
def test_whole_numbers_get_whole_ticks(equal):
    assert "." not in "".join(words(figure("", equal=equal).points([[1, 1], [2, 3], [0, 2]])))
    assert "0.2" in words(figure("", equal=equal).points([[0.1, 0.3], [0.9, 0.7]]))
