"""A small chat model on this machine, behind an OpenAI-compatible endpoint. Needs the ``local`` extra."""

from agentgate.adapters.local.runtime import DEFAULT_MODEL, local_model

__all__ = ["DEFAULT_MODEL", "local_model"]
