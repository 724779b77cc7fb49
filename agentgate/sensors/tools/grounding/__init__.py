"""Where a value came from. The rest of the sensor knows this package only through ``Grounder``."""

from agentgate.sensors.tools.grounding.grounder import Grounder

__all__ = ["Grounder"]
