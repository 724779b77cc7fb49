"""The open-goal sensor: what might the user mean, and would a wrong guess matter?

A turn meets ``recall_reply``, then ``screen``, then ``sense_goals``. Only the last calls a model.
"""

from agentgate.sensors.goals.recall import recall_reply
from agentgate.sensors.goals.screening import Screening, screen
from agentgate.sensors.goals.scripted import scripted_side_reply
from agentgate.sensors.goals.sensor import sense_goals

__all__ = ["Screening", "recall_reply", "screen", "scripted_side_reply", "sense_goals"]
