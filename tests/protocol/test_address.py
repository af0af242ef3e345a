import pytest

from kermis_protocol.address import Address, parse_link


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Laptop.local ", Address("laptop.local")),
        ("192.0.2.1:8000", Address("192.0.2.1", 8000)),
        ("2001:DB8::1", Address("2001:db8::1")),
        ("[2001:db8::1]", Address("2001:db8::1")),
        ("[2001:db8::1]:8000", Address("2001:db8::1", 8000)),
        ("fe80::1%eth0", Address("fe80::1%eth0")),
        ("[fe80::1%eth0]:8000", Address("fe80::1%eth0", 8000)),
        ("ws://laptop/", Address("laptop")),
        ("WSS://laptop:443", Address("laptop", 443, tls=True)),
        ("wss://[::1]", Address("::1", tls=True)),
    ],
)
def test_each_way_to_type_an_address_is_understood_and_can_be_shown_again(typed, meant):
    assert Address.parse(typed) == Address.parse(str(meant)) == meant


@pytest.mark.parametrize("typed", ["", "two words", "laptop:0", "laptop:99999", "ftp://laptop", "me@laptop", "[::1"])
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="One looks like"):
        Address.parse(typed)


@pytest.mark.parametrize(
    ("pasted", "address", "code"),
    [
        ("http://192.0.2.1:7373/#KQ7M", Address("192.0.2.1"), "KQ7M"),
        (" HTTPS://[::1]:8000#KQ7M ", Address("::1", 8000, tls=True), "KQ7M"),
        ("http://laptop.local/", Address("laptop.local", 80), None),
        ("192.0.2.1:7373/#KQ7M", Address("192.0.2.1"), "KQ7M"),
        ("http:8000", Address("http", 8000), None),
    ],
)
def test_a_browsers_link_gives_the_server_and_the_room(pasted, address, code):
    assert parse_link(pasted) == parse_link(address.link(code or "")) == (address, code)


@pytest.mark.parametrize("pasted", ["http://", "http://laptop/rooms", "http://laptop:0/#KQ7M", "#KQ7M"])
def test_a_link_to_anything_else_is_refused(pasted):
    with pytest.raises(ValueError, match="One looks like"):
        parse_link(pasted)
