"""The settings of the belief layer."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

_CONFIG = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


class WordingThresholds(BaseModel):
    model_config = _CONFIG

    decline_below: float = Field(0.40, ge=0, le=1)
    """Below this confidence, the model's own answer is withheld."""
    likely_from: float = Field(0.65, ge=0, le=1)
    """From this confidence, a claim is worded as likely and not as a guess."""
    assert_from: float = Field(0.80, ge=0, le=1)
    """From this confidence, a claim is stated plainly."""

    @model_validator(mode="after")
    def _rise(self) -> Self:
        if not self.decline_below <= self.likely_from <= self.assert_from:
            raise ValueError("the thresholds should rise: decline_below <= likely_from <= assert_from")
        return self


class BeliefPolicy(BaseModel):
    model_config = _CONFIG

    rules: Literal["default", "paper"] = "default"
    """paper is Cochinescu's published rules exactly; default gives documents and users their authority."""
    wording: WordingThresholds = WordingThresholds()
    """The confidence at which wording changes, under the default rules."""
