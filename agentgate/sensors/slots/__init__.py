"""The workflow sensor: what the customer has said about each slot, and what the workflow does next."""

from agentgate.sensors.slots.meanings import Encoder
from agentgate.sensors.slots.reader import Reader

__all__ = ["Encoder", "Reader"]
