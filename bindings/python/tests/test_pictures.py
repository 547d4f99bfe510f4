"""`draw`, `animate`, and what a notebook shows."""

import struct
from xml.etree import ElementTree

import pytest

import sparselife as life


def png_size(data):
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def test_patterns_universes_and_comparisons_draw_themselves():
    subjects = [life.Pattern(), life.Pattern("acorn"), life.Universe("pulsar"), life.compare("glider", 9)]
    pictures = [subject._repr_png_() for subject in subjects]
    assert pictures == [life.draw(subject).to_bytes() for subject in subjects]
    assert all(min(png_size(picture)) > 0 for picture in pictures)
    assert len(set(pictures)) == len(subjects)


def test_options_shape_the_picture():
    assert png_size(life.draw("glider", size=(200, 100))._repr_png_()) == (200, 100)
    assert png_size(life.draw("glider", window=(0, 0, 7, 5), cell_size=3, caption=False).to_bytes()) == (
        21,
        15,
    )
    assert life.draw("glider", theme="light").to_bytes() != life.draw("glider").to_bytes()


def test_a_file_follows_its_ending(tmp_path):
    picture = life.draw("glider")
    picture.save(tmp_path / "glider.svg")
    assert ElementTree.parse(tmp_path / "glider.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "glider.svg").read_bytes() == picture.to_bytes("svg")


@pytest.mark.parametrize("generations", [9, 12])
def test_an_animation_has_a_frame_for_each_step_and_for_the_end(tmp_path, generations):
    animation = life.animate("glider", generations, every=4, frame_time=0.5)
    animation.save(tmp_path / "glider.gif")
    gif = (tmp_path / "glider.gif").read_bytes()
    # Each frame starts with a graphic control block, which holds its time in hundredths of a second.
    assert [block[1:3] for block in gif.split(b"\x21\xf9\x04")[1:]] == [struct.pack("<H", 50)] * 4
    assert "data:image/gif;base64,R0lGOD" in animation._repr_html_()
    with pytest.raises(ValueError, match=r"must end in \.gif"):
        animation.save(tmp_path / "glider.png")


@pytest.mark.parametrize(
    "call",
    [
        lambda: life.draw("glider", size=(10**6, 10**6)),
        lambda: life.draw("glider", window=(0, 0, 0, 0)),
        lambda: life.draw("glider", theme="pink"),
        lambda: life.animate("glider", 4, every=0),
    ],
)
def test_bad_options_are_refused_at_once(call):
    with pytest.raises(ValueError, match=r"pixels|window|pink|every"):
        call()


def test_an_animation_has_at_most_ten_thousand_frames():
    with pytest.raises(ValueError, match="at most 10,000 frames; use every=2 or more"):
        life.animate("block", 10_000)
    with pytest.raises(ValueError, match="at most 10,000 frames"):
        life.animate("block", 2**64 - 1)
    life.animate("block", 9_999, cell_size=1, caption=False)
