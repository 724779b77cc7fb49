"""The tool-argument sensor: where did each value come from, and what would a wrong one cost?"""

from agentgate.sensors.tools.policy import Risk, ToolPolicy, risk_of
from agentgate.sensors.tools.sensor import sense_tool_calls

__all__ = ["Risk", "ToolPolicy", "risk_of", "sense_tool_calls"]
