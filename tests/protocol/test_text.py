import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kermis_protocol.address import Address
from kermis_protocol.text import clean_text, name_key


@pytest.mark.parametrize("text", ["Zoë", "李小龍", "Мария", "محمد", "می\u200cخواهم", "👩\u200d🚀", "a[/]b", "=1+1"])
def test_text_in_any_script_stays_as_it_is(text):
    assert clean_text(text) == text


@pytest.mark.parametrize(
    ("dirty", "clean"),
    [
        ("\x1b[2Jhi", "[2Jhi"),
        ("a\x9b31mb", "a31mb"),
        ("abc\u202edef", "abcdef"),
        (" two\n\tlines\u2028here ", "two lines here"),
        ("Zoe\u0308", "Zoë"),
        ("lone\ud800", "lone"),
    ],
)
def test_what_could_steer_a_terminal_is_dropped(dirty, clean):
    assert clean_text(dirty) == clean


@given(st.text(st.characters()))
def test_cleaning_is_complete_and_final(text):
    clean = clean_text(text)
    assert clean_text(clean) == clean
    assert not {unicodedata.category(c) for c in clean if c not in "\u200c\u200d"} & {"Cc", "Cf", "Cs", "Zl", "Zp"}


@pytest.mark.parametrize("twin", ["zoë b", "ZOËB", " Zoë  B ", "Zoe\u0308 B", "Ｚｏë Ｂ", "Zo\u200dë B", "Zoë\u3164B"])
def test_names_that_look_the_same_have_the_same_key(twin):
    assert name_key(twin) == name_key("Zoë B") != name_key("Zoe B")


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("192.168.1.20", "ws://192.168.1.20:7373"),
        (" Laptop.local:80 ", "ws://laptop.local:80"),
        ("::1", "ws://[::1]:7373"),
        ("[::1]:9", "ws://[::1]:9"),
        ("wss://fair.example/", "wss://fair.example:7373"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, url):
    address = Address.parse(typed)
    assert address.url == url
    assert Address.parse(str(address)) == address


@pytest.mark.parametrize(
    "typed", ["", "a b", "host:port", "host:99999", "host:0", "http://host", "a..b", "[::1", "h/x"]
)
def test_what_is_no_address_gets_an_example_of_one(typed):
    with pytest.raises(ValueError, match="looks like"):
        Address.parse(typed)
