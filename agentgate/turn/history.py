"""Keys that tie stored state to a history, so that workers keep no conversation state of their own.

A key covers the tenant, the user and the messages so far. System messages are left out, because
applications rewrite them on every turn, with the time for instance.
"""

import hashlib
from json.encoder import encode_basestring_ascii

from agentgate.conversation.messages import Message
from agentgate.conversation.turn import Turn

REMEMBERED_REPLIES = 50
"""How many of the latest assistant messages are looked up as possible questions of ours."""


class HistoryKeys:
    def __init__(self, turn: Turn) -> None:
        self._digest = _start(turn)
        replies = [
            index
            for index, message in enumerate(turn.messages)
            if message.role == "assistant" and message.text and not message.tool_calls
        ]
        wanted = set(replies[-REMEMBERED_REPLIES:])
        self.of_replies: dict[int, str] = {}
        """The key of the history that ends with each recent assistant message, by its index."""
        for index, message in enumerate(turn.messages):
            if message.role != "system":
                self._digest.update(_fingerprint(message))
            if index in wanted:
                self.of_replies[index] = self._digest.hexdigest()

    @property
    def of_request(self) -> str:
        """The same for a retry or a regenerate."""
        return self._digest.hexdigest()

    def after(self, reply: str) -> str:
        """The key that this reply will have in the next request."""
        digest = self._digest.copy()
        digest.update(_fingerprint(Message("assistant", reply)))
        return digest.hexdigest()


def request_keys(turn: Turn, count: int) -> dict[int, str]:
    """The key of the history that ends with each of the user's latest messages, by its index."""
    digest, keys = _start(turn), {}
    for index, message in enumerate(turn.messages):
        if message.role != "system":
            digest.update(_fingerprint(message))
        if message.role == "user":
            keys[index] = digest.hexdigest()
    return dict(list(keys.items())[-count:])


def _start(turn: Turn) -> "hashlib._Hash":
    # What json.dumps gives for the pair, in a fraction of the time.
    user = "null" if turn.who.user is None else encode_basestring_ascii(turn.who.user)
    return hashlib.sha256(f"[{encode_basestring_ascii(turn.who.tenant)}, {user}]".encode())


def _fingerprint(message: Message) -> bytes:
    # Clients trim the text that they store, and some change its line ends.
    text = message.text.strip().replace("\r\n", "\n")
    fields = [f"{len(message.role)}:{message.role}{len(text)}:{text}"]
    for call in message.tool_calls:
        fields.append(f"{len(call.name) + len(call.arguments)}:{call.name}{call.arguments}")
    return "".join(fields).encode("utf-8", "surrogatepass") + b";"
