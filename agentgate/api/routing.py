"""Loading the workflow and its models. It is imported only if there is a workflow."""

from dataclasses import replace

from agentgate.api.settings import Settings
from agentgate.errors import ConfigError, InputError
from agentgate.sensors.slots import Encoder
from agentgate.sensors.slots.by_examples import ExampleTriage
from agentgate.sensors.slots.by_slots import SlotTriage
from agentgate.turn.routing import Router
from agentgate.workflows import load_workflow


def load_router(path: str, settings: Settings) -> Router:
    """Everything is loaded now, so that a fault stops the start and no turn waits for a model."""
    try:
        workflow = load_workflow(path)
    except InputError as error:
        raise ConfigError(str(error)) from error
    workflow = replace(workflow, policy=settings.workflow_policy or workflow.policy)
    encoder = _encoder(settings.encoder)
    if settings.estimator:
        from agentgate.adapters.estimator import Estimator

        estimator = Estimator(settings.estimator)
        estimator.predict(workflow, [])
        return Router(SlotTriage(workflow, encoder, estimator))
    return Router(SlotTriage(workflow, encoder) if workflow.rules else ExampleTriage(workflow, encoder))


def _encoder(name: bool | str) -> Encoder | None:
    if not name:
        return None
    from agentgate.adapters.encoder import DEFAULT_MODEL, SentenceEncoder

    return SentenceEncoder(DEFAULT_MODEL if name is True else name)
