"""The workflow sensor: what the customer has said about each slot, and what the workflow does next."""

from agentgate.sensors.slots.reader import Encoder, Reader

__all__ = ["Encoder", "Reader"]
