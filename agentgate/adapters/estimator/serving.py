"""One forward pass from a conversation to every option's probability and every slot's value."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentgate.adapters.estimator.inputs import MAX_SPAN_TOKENS, Turns, fingerprint, markers_of, sentences_of
from agentgate.adapters.estimator.manifest import ENCODER, HEAD, TOKENIZER, read_manifest
from agentgate.conversation.brief_cache import brief_cache
from agentgate.conversation.estimates import Estimate
from agentgate.errors import ConfigError
from agentgate.workflows.model import Workflow

CACHED_WORKFLOWS = 32
CACHED_SPANS = 2048
"""Each turn brings the whole conversation again, and only its new sentences need encoding."""


class Estimator:
    """Thread-safe. A call uses one core, and its work is bounded however long the conversation is."""

    def __init__(self, folder: str | Path) -> None:
        folder = Path(folder)
        self.manifest = read_manifest(folder)
        try:
            import onnxruntime
            from tokenizers import Tokenizer
        except ImportError as error:
            raise ConfigError(
                "the estimator needs an extra; run pip install '.[encoder]' in agentgate's source folder"
            ) from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._encoder, self._head = (
                onnxruntime.InferenceSession(folder / name, options, providers=["CPUExecutionProvider"])
                for name in (ENCODER, HEAD)
            )
        except Exception as error:  # Neither library has a root class for its errors.
            raise ConfigError(f"the model in {folder} is damaged; copy or train it again") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_SPAN_TOKENS)
        self._vector = brief_cache(CACHED_SPANS)(self._encode)
        self._marker_vectors = lru_cache(CACHED_WORKFLOWS)(self._vectors)

    def has_seen(self, workflow: Workflow) -> bool:
        """Whether it was trained on this workflow as it now stands. If not, it knows none of the rules."""
        return bool(workflow.slots) and fingerprint(workflow) in self.manifest.workflows

    def predict(self, workflow: Workflow, turns: Turns) -> Estimate:
        """A user turn is read as an answer if the assistant turn before it contains a slot's question."""
        if not workflow.slots:
            raise ConfigError(
                f"workflow {workflow.name} has no slots to estimate; serve it without an estimator"
            )
        markers = markers_of(workflow)
        vectors = self._marker_vectors(markers.texts)
        texts, asked = zip(*sentences_of(workflow, turns), strict=True)
        trained = self.manifest.workflows.get(fingerprint(workflow))
        temperature = trained.temperature if trained else self.manifest.unseen_temperature
        slots = np.arange(len(workflow.slots))
        inputs: dict[str, Any] = {
            "options": vectors[: markers.option_count],
            "slots": vectors[markers.option_count + slots],
            "values": vectors[markers.value_rows],
            "priors": markers.priors,
            "sentences": self._vectors(texts)[None],
            "present": np.ones((1, len(texts)), np.float32),
            "answers": np.equal.outer([asked], slots).astype(np.float32),
            "seen": np.array([trained is not None], np.float32),
            "temperature": np.array([temperature], np.float32),
        }
        [probabilities], [values] = self._head.run(None, inputs)
        return Estimate(
            dict(zip(workflow.options, probabilities.tolist(), strict=True)),
            dict(zip(workflow.slots, values.tolist(), strict=True)),
        )

    def _vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.stack([self._vector(text) for text in texts])

    def _encode(self, text: str) -> NDArray[np.float32]:
        # Alone, since int8 scales are shared across a batch and would let one span change another.
        tokens = np.array([self._tokenizer.encode(text).ids], np.int64)
        [[vector]] = self._encoder.run(None, {"tokens": tokens, "mask": np.ones_like(tokens)})
        return np.asarray(vector, np.float32)
