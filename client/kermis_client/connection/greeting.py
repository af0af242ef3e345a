"""Saying hello, so that the right server knows the player and no other learns their token."""

from typing import TYPE_CHECKING, NamedTuple

from kermis_client.connection.keyring import Keyring
from kermis_protocol import PROTOCOL
from kermis_protocol.challenge import HEADER, Challenge, endpoint_of, hash_token, is_to_be_proved
from kermis_protocol.codec import decode_update, encode, protocol_mismatch
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.requests import Hello
from kermis_protocol.updates import Error, Welcome

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection


class Admission(NamedTuple):
    welcome: Welcome
    """It has the player's real token, also if that was only proved."""
    ticket: str
    """For downloads."""


async def greet(websocket: "ClientConnection", hello: Hello, keyring: Keyring) -> Admission:
    """Raises `Refusal`."""
    headers = websocket.response.headers.get_all(HEADER) if websocket.response else []
    if (challenge := Challenge.parse("".join(headers))) is None:
        # A server of the first release, or one that poses as such to be sent the token.
        token = None if keyring.key_of(hello.token) or is_to_be_proved(hello.token or "") else hello.token
        welcome = await _say(websocket, hello.model_copy(update={"token": token}))
        return Admission(welcome, welcome.token)

    is_direct = challenge.endpoint == endpoint_of(websocket.remote_address)
    tokens = keyring.tokens_to_prove(hello.token, challenge, is_direct=is_direct)
    proofs = [challenge.proof_of(token) for token in tokens]
    welcome = await _say(websocket, hello.model_copy(update={"token": None, "proofs": proofs}))
    by_ticket = {challenge.ticket(hash_token(token)): token for token in tokens}
    token = by_ticket.get(welcome.token, welcome.token)
    keyring.keep(token, challenge, is_direct=is_direct)
    return Admission(welcome.model_copy(update={"token": token}), challenge.ticket(hash_token(token)))


async def _say(websocket: "ClientConnection", hello: Hello) -> Welcome:
    await websocket.send(encode(hello))
    while True:
        match decode_update(await websocket.recv(decode=False)):
            case Welcome(protocol=protocol) if protocol != PROTOCOL:
                raise Refusal(ErrorCode.WRONG_PROTOCOL, protocol_mismatch(server=protocol, client=PROTOCOL))
            case Welcome() as welcome:
                return welcome
            case Error(code=ErrorCode.BAD_MESSAGE) if hello.revision > 1:  # a server of revision 1 knows no other
                return await _say(websocket, hello.model_copy(update={"revision": 1, "owner_key": None}))
            case Error() as error:
                raise error.as_refusal()
