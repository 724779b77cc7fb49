"""A sentence encoder on ONNX: texts in, unit vectors out. It needs the ``encoder`` extra, and no torch."""

import threading
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentgate.errors import ConfigError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 128
"""What follows in a longer text is not read."""

_MAX_CHARACTERS = 16 * MAX_TOKENS
_MODEL_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
"""In order of preference: 8-bit weights take a quarter of the memory."""
_LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")


class SentenceEncoder:
    """``name`` is a Hugging Face id, or a folder with ``tokenizer.json`` and ``model.onnx``.

    The model is loaded on first use, and a call runs on one core. Safe to share between threads.
    """

    def __init__(self, name: str | Path = DEFAULT_MODEL) -> None:
        if not all(map(find_spec, _LIBRARIES)):
            raise ConfigError(
                "the encoder needs an extra; run pip install '.[encoder]' in agentgate's source folder"
            )
        self.name = str(name)
        self._lock = threading.Lock()
        self._model: _Model | None = None

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of length 1 for each text. A row never depends on the other texts."""
        with self._lock:
            model = self._model = self._model or _Model(self.name)
        # Quantised layers scale by their whole input, so a batch would let its texts change each other.
        return np.array([model.vector(text) for text in texts], np.float32).reshape(len(texts), model.width)


class _Model:
    def __init__(self, name: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        words, weights = _find(name, ["tokenizer.json"]), _find(name, _MODEL_FILES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._tokenizer = Tokenizer.from_file(str(words))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(MAX_TOKENS)
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
            self._inputs = [one.name for one in self._session.get_inputs()]
            self.width = len(self.vector("."))
        except Exception as error:
            # Both libraries raise bare exceptions.
            cause = str(error).partition("\n")[0]
            raise ConfigError(f"{name} is not a usable sentence encoder: {cause}") from error

    def vector(self, text: str) -> Any:
        ids = np.array([self._tokenizer.encode(text[:_MAX_CHARACTERS].encode(errors="ignore").decode()).ids])
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, {name: known[name] for name in self._inputs})[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


def _find(name: str, files: Sequence[str]) -> Path:
    """The first of the files that the model has. One that was fetched before needs no network."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        found = next((folder / file for file in files if (folder / file).is_file()), None)
    else:
        found = _fetch(name, files)
    if found is None:
        raise ConfigError(f"the encoder {name} has no {files[-1]}; use an ONNX model such as {DEFAULT_MODEL}")
    return found


def _fetch(name: str, files: Sequence[str]) -> Path | None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import RemoteEntryNotFoundError

    for file in files:
        try:
            cached = try_to_load_from_cache(name, file)
            if cached is None or isinstance(cached, str):
                return Path(cached or hf_hub_download(name, file))
        except RemoteEntryNotFoundError:
            continue
        except Exception as error:
            # The hub lets through its transport's errors, whose classes differ from release to release.
            raise ConfigError(
                f"the encoder {name} is not a folder, and could not be downloaded from Hugging Face; "
                "check the name and the network"
            ) from error
    return None
