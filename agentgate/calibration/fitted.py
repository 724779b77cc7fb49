"""A calibration in memory. A part that the labels could not support is None, and changes nothing."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, Field

from agentgate.calibration.curve import Curve
from agentgate.decision.gate import FittedGate

if TYPE_CHECKING:  # It needs numpy, which a gate with no calibration never loads.
    from agentgate.calibration.screen import Screen


class GateFit(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    tau: float = Field(gt=0)
    c: float


@dataclass(frozen=True, slots=True)
class Calibration:
    screen: "Screen | None" = None
    readings: Curve | None = None
    """Corrects the uncertainty in the odds that the side model gives to a request's readings."""
    confidence: Curve | None = None
    """Corrects the measured confidence in the model's own answer."""
    gate: GateFit | None = None
    id: str | None = None
    """The start of the SHA-256 of the file that it was read from."""

    def fitted_gate(self, price: float, base_price: float) -> FittedGate:
        """Whatever makes this question dearer than a first one raises c by as much."""
        if self.gate is None:
            return FittedGate(threshold=price)
        return FittedGate(self.gate.tau, self.gate.c + price - base_price)

    def for_the_log(self) -> dict[str, Any]:
        """With the curve, a later fit can recover the confidence as it was measured."""
        return {"id": self.id, "confidence": self.confidence and self.confidence.model_dump()}


UNCALIBRATED = Calibration()
