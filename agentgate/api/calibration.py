"""Loading a calibration and its encoder."""

from pathlib import Path

from agentgate.api.settings import Settings
from agentgate.calibration.fitted import UNCALIBRATED, Calibration


def load_calibration(settings: Settings) -> Calibration:
    """Everything is loaded now, so that a fault stops the start and no turn waits for a model."""
    if not settings.calibration or settings.mode == "off":
        return UNCALIBRATED
    # These bring numpy, which would cost every other start a tenth of its time and memory.
    from agentgate.adapters.encoder import SentenceEncoder
    from agentgate.calibration.file import read_calibration

    return read_calibration(Path(settings.calibration), SentenceEncoder)
