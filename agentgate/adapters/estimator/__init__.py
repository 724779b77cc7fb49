"""Serving a model that ``agentgate train voi`` exported. It needs no torch."""

from agentgate.adapters.estimator.serving import Estimator

__all__ = ["Estimator"]
