"""Loading a calibration and its encoder."""

from pathlib import Path

from agentgate.adapters.encoder import SentenceEncoder
from agentgate.api.settings import Settings
from agentgate.calibration.file import read_calibration
from agentgate.calibration.fitted import UNCALIBRATED, Calibration


def load_calibration(settings: Settings) -> Calibration:
    """Everything is loaded now, so that a fault stops the start and no turn waits for a model."""
    if not settings.calibration or settings.mode == "off":
        return UNCALIBRATED
    return read_calibration(Path(settings.calibration).expanduser(), SentenceEncoder)
