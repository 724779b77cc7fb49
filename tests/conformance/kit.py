"""What the suite needs to know of one protocol. Each module in ``kits`` has a ``KIT``, and is found there."""

import importlib
import pkgutil
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

ORDER_SCHEMA = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}
TOOL = "refund_order"
SIGNATURE = "c2lnbmVkIHJlYXNvbmluZw=="


@dataclass
class Said:
    """A reply in no protocol: what the upstream is to say, or what the client ends up with."""

    text: str = ""
    calls: list = field(default_factory=list)
    """The arguments of each call of ``TOOL``."""
    reasoning: bool = False
    """Whether it opens with reasoning that carries ``SIGNATURE``."""
    report: object = field(default=None, compare=False)


class Kit(ABC):
    path = ""
    """Below ``/v1``."""
    sdk = None
    """The module, for its errors."""
    final = ""
    """The method of the SDK's stream helper that gives the whole reply."""

    @abstractmethod
    def connect(self, base_url, asynchronous=False):
        """A real client that never retries. ``base_url`` ends in ``/v1``."""

    @abstractmethod
    def resource(self, client):
        """The part of the client that has ``create`` and ``stream``."""

    @abstractmethod
    def request(self, text, tools=False, forced=False):
        """Keywords for ``create``. ``tools`` offers ``TOOL``, and ``forced`` demands a call."""

    @abstractmethod
    def followed(self, request, reply, text):
        """The next request: the SDK's reply joins the history, then the user's text or the call's result."""

    @abstractmethod
    def read(self, reply):
        """A whole reply of the SDK's, as ``Said``."""

    @abstractmethod
    def read_events(self, events):
        """The same, from the deltas of a raw stream. It asserts that the stream is well framed."""

    @abstractmethod
    def body(self, said):
        """The upstream's whole reply, as JSON."""

    @abstractmethod
    def events(self, said):
        """The upstream's stream, as one bytes for each event, with a delta for each word."""

    @abstractmethod
    def error(self, message):
        """The upstream's error body."""

    @abstractmethod
    def is_side(self, request):
        """Whether this JSON request is a side call."""


def all_kits():
    package = importlib.import_module("tests.conformance.kits")
    names = [module.name for module in pkgutil.iter_modules(package.__path__)]
    return {name: importlib.import_module(f"{package.__name__}.{name}").KIT for name in names}


def words_of(text):
    first, *rest = text.split(" ")
    return [first, *(f" {word}" for word in rest)] if text else []
