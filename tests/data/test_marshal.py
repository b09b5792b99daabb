import pytest
from hypothesis import given
from hypothesis import strategies as st
from rpgsim.maps.ruby import dump
from rubymarshal.classes import RubyObject

from rpgsim.data.rvdata import marshal
from rpgsim.errors import DataError


def load(body):
    return marshal.load(b"\x04\x08" + body)


# Between these ranges rubymarshal writes numbers that Ruby itself reads wrongly.
numbers = st.integers(-(2**30), 2**30) | st.integers(2**41, 2**80) | st.integers(-(2**80), -(2**41))
leaves = st.none() | st.booleans() | numbers | st.binary(max_size=300)
values = st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(st.integers(0, 999), inner))


@given(values)
def test_reads_what_rubymarshal_writes(value):
    assert marshal.load(dump(value)) == value


@pytest.mark.parametrize("size", [0, 1, 122, 123, 124, 255, 256, 257, 65_535, 65_536, 2**24, 2**30 - 1, 2**30])
def test_numbers_at_the_edges_of_each_encoding(size):
    assert marshal.load(dump([size, -size])) == [size, -size]


def test_tagged_strings_stay_bytes_even_when_they_are_not_utf8():
    assert load(b'I"\x08\x78\x9c\xff\x06:\x06ET') == b"\x78\x9c\xff"


def test_links_count_strings_floats_and_objects_as_ruby_does():
    *firsts, text, number, thing = load(b'[\x0bI"\x06a\x06:\x06ETf\x081.5o:\x06C\x06:\x07@xi\x07@\x06@\x07@\x08')
    assert firsts == [text, number, thing] == [b"a", 1.5, RubyObject("C", {"@x": 2})]


def test_a_float_with_extra_binary_digits():
    assert load(b"f\x0b0.1\x00\x99\x9a") == 0.1


def test_nesting_stops_just_past_the_limit():
    assert str(load(b"[\x06" * 100 + b"0")) == "[" * 100 + "None" + "]" * 100
    with pytest.raises(DataError, match="nested more than 100"):
        load(b"[\x06" * 101 + b"0")


def test_every_cut_is_noticed():
    data = dump([1, 70_000, {2: RubyObject("C", {"@name": "text"})}, 2**70, 1.5, "the last string"])
    for size in range(1, len(data)):
        with pytest.raises(DataError, match="cut short"):
            marshal.load(data[:size])


def test_too_many_small_values_are_refused_before_they_are_built():
    count = marshal.MAX_VALUES + 1
    with pytest.raises(DataError, match="more than 5,000,000 values"):
        load(b"[\x03" + count.to_bytes(3, "little") + b"0" * count)
