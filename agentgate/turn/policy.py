"""The settings that shape a turn."""

import weakref
from collections.abc import Callable, Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ImportString, field_validator

from agentgate.beliefs.policy import BeliefPolicy
from agentgate.conversation.turn import Effort
from agentgate.sensors.tools import ToolPolicy

MAX_STAKES = 1e6

# Not an attribute, which model_copy would carry over to a copy with other settings.
_dumps: dict[int, dict[str, Any]] = {}


class LookaheadPolicy(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)

    revisions: int = Field(0, ge=0, le=10)
    """How often a reply may be revised before it is sent; 0 is off."""
    always: bool = False
    """Make the hidden calls even where their expected gain is below their cost."""
    call_price: float = Field(0.01, ge=0)
    """What one hidden call costs, where 1.0 is one ordinary request handled correctly."""
    plan: bool = True
    """Open each round with a private plan, which may choose to ask."""
    checks: bool = False
    """Predict a user who works the answer out before replying. It suits a model with no training for this."""
    resend: bool = False
    """If the plan is to commit, send the last answer again, as the paper does."""
    judge: Literal["rules", "model", "paper-math", "paper-writing"] = "rules"
    """What decides whether a predicted reply is satisfied."""
    reply_tokens: int = Field(128, ge=8, le=4096)
    """The longest plan, prediction or question."""
    calls: int = Field(16, ge=0)
    """The most hidden calls in a turn."""
    tokens: int = Field(50_000, ge=0)
    """The most tokens, prompts included, that a turn's hidden calls may use."""
    seconds: float = Field(30.0, gt=0, le=86_400)
    """How long lookahead may delay a reply."""

    @field_validator("judge", mode="before")
    @classmethod
    def _accept_as_typed(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value


class Policy(BeliefPolicy):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)

    mode: Literal["enforce", "shadow", "off"] = "enforce"
    """shadow decides and logs but changes nothing; off only relays."""
    effort: Effort = "balanced"
    """local makes no extra model call; balanced makes one where it may help; thorough reads every turn."""
    on_ask: Literal["ask", "error"] = "ask"
    """error is for agents that nobody attends: a held call becomes a 422."""
    price: float = Field(0.18, ge=0)
    """What a first question costs, where 1.0 is one ordinary request handled correctly."""
    stakes: float = Field(1.0, ge=0, le=MAX_STAKES)
    """Multiplies every utility, unless the request gives its own."""
    max_questions: int = Field(3, ge=0, le=10)
    """The most questions that one request gets."""
    stochastic: bool = False
    """Ask about open goals with probability p_ask, as people do, and not by the hard rule."""
    overlap: bool = True
    """Start the main call right behind the side call, without waiting for the verdict."""
    verdict_wait: float | None = Field(2.0, ge=0)
    """Seconds that text is held for the verdict after the main call's first token; null always waits."""
    side_timeout: float = Field(20.0, gt=0)
    """Seconds that a side call may take, retries included."""
    tools: dict[str, ToolPolicy] = Field(default_factory=dict)
    """The stakes of each tool, by name."""
    lookahead: LookaheadPolicy = Field(default_factory=LookaheadPolicy)
    """Predict the user's reply, and revise before sending."""
    workflow: str | None = None
    """A YAML file of options, slots and rules, by which requests are triaged."""
    workflow_policy: Literal["exact", "gini"] | None = None
    """How the workflow's next question is chosen. By default, as its file says."""
    encoder: bool | str = False
    """Read paraphrases locally: true for MiniLM, or the Hugging Face id or folder of an ONNX model."""
    estimator: str | None = None
    """A folder from `agentgate train voi`, whose model then chooses the workflow's questions and route."""
    calibration: str | None = None
    """A file from `agentgate calibrate`."""
    retriever: ImportString[Callable[..., Any]] | None = Field(None, exclude=True)
    """A function from a query to documents, or its name as "module:function"."""
    on_handoff: ImportString[Callable[..., Any]] | None = Field(None, exclude=True)
    """A function to call when a person should look at a conversation, or its name as "module:function"."""

    def for_the_log(self) -> Mapping[str, Any]:
        """The settings that every turn's entry records. They are frozen, so they are dumped only once."""
        if id(self) not in _dumps:
            unused = set() if self.lookahead.revisions else {"lookahead"}
            _dumps[id(self)] = self.model_dump(include=Policy.model_fields.keys() - unused)
            weakref.finalize(self, _dumps.pop, id(self), None)
        return _dumps[id(self)]
