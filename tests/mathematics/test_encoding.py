import numpy as np
import pytest
from pytest import approx

from course import (
    angle_between,
    decode,
    decode_xy,
    dome_grid,
    encode,
    flip_green,
    linear_to_srgb,
    normalize,
    quantize,
    srgb_to_linear,
    to_uint8,
)
from course.mathematics.encoding import unpack

FLAT = (0, 0, 1)
SPHERE = normalize(np.random.RandomState(0).normal(size=(400_000, 3)))


def test_flat():
    assert encode(FLAT).tolist() == [127.5, 127.5, 255]
    assert to_uint8(encode(FLAT)).tolist() == [128, 128, 255]
    assert angle_between(decode((128, 128, 255)), FLAT) == approx(0.3178, abs=5e-5)


def test_worked_texels():
    assert decode((37, 128, 218)) == approx((-0.707101, 0.003907, 0.707101), abs=1e-6)
    assert angle_between(decode((37, 128, 218)), FLAT) == approx(45.0004, abs=5e-5)
    assert angle_between((0.5, 0, 0.87), FLAT) == approx(29.8865, abs=5e-5)
    assert decode((128, 128, 128)) == approx([3**-0.5] * 3)
    assert decode([127.5] * 3).tolist() == [0, 0, 1]
    assert decode_xy((255, 140)) == approx((0.995229, 0.097571, 0), abs=1e-6)


def test_srgb():
    read = decode(srgb_to_linear((128, 128, 255)))
    assert read == approx((-0.442958, -0.442958, 0.779472), abs=1e-6)
    assert angle_between(read, FLAT) == approx(38.7877, abs=5e-5)
    written = to_uint8(linear_to_srgb(encode(FLAT)))
    assert written.tolist() == [188, 188, 255]
    assert angle_between(decode(written), FLAT) == approx(33.9, abs=0.05)
    assert linear_to_srgb(srgb_to_linear(np.arange(256))) == approx(np.arange(256), abs=1e-4)


@pytest.mark.parametrize(
    ("truncate", "mean", "worst"), [(False, 0.170, 0.386), (True, 0.339, 0.77)]
)
def test_eight_bits(truncate, mean, worst):
    error = angle_between(SPHERE, decode(quantize(encode(SPHERE), truncate=truncate)))
    assert error.mean() == approx(mean, abs=0.001) and error.max() == approx(worst, rel=0.02)


@pytest.mark.parametrize("bits", range(2, 17))
def test_the_round_trip_is_off_by_half_a_level_in_each_channel_at_most(bits):
    error = angle_between(SPHERE[:5000], decode(quantize(encode(SPHERE[:5000]), bits)))
    assert error.max() <= np.degrees(np.arcsin(3**0.5 / (2**bits - 1)))


def test_the_dome_grid_s_lengths_at_eight_bits():
    lengths = np.linalg.norm(to_uint8(encode(dome_grid())) / 127.5 - 1, axis=-1)
    assert (lengths.min(), lengths.max()) == approx((0.99514, 1.00345), abs=5e-6)


def test_rounding_and_clamping():
    assert to_uint8([-3, 0.49, 0.5, 1.5, 254.5, 260]).tolist() == [0, 0, 1, 2, 255, 255]


def test_two_channels_and_green_are_undone_exactly():
    upper = SPHERE[SPHERE[:, 2] > 0.01]
    assert np.allclose(decode_xy(encode(upper)[:, :2]), upper)
    assert np.allclose(encode(flip_green(upper))[:, 1], 255 - encode(upper)[:, 1])


def test_tiny_angles_are_accurate():
    assert angle_between((1, 0, 0), (1, 1e-10, 0)) == approx(np.degrees(1e-10), rel=1e-9, abs=0)


@pytest.mark.parametrize("kind", [np.uint8, np.int16, np.float16, np.float32, float])
def test_any_type_of_number_gives_the_same_and_is_left_alone(kind):
    rgb = np.array([[[37, 128, 218], [0, 255, 130]]], dtype=kind)
    assert np.array_equal(decode(rgb), decode(rgb.tolist())) and rgb[0, 0, 0] == 37


@pytest.mark.parametrize("function", [encode, decode, flip_green, normalize])
@pytest.mark.parametrize(
    "bad", [(1, 2), 5, "abc", None, [[1, 2, 3], [1]], (0, np.nan, 1), (1j,) * 3]
)
def test_bad_input_says_what_was_expected(function, bad):
    with pytest.raises(ValueError, match="expected"):
        function(bad)


def test_sixteen_bit_levels_are_refused():
    with pytest.raises(ValueError, match=r"0\.\.255"):
        decode((32768, 32768, 65535))


def test_the_lengths_of_two_texels_before_normalizing():
    lengths = np.linalg.norm(unpack(np.array([(37.0, 128, 218), (128, 128, 128)])), axis=-1)
    assert lengths == approx([1.003822, 0.006792], abs=1e-6)
