"""From a model's name to a GGUF file: download it and convert it, once."""

import hashlib
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gguf import GGMLQuantizationType as Encoding
from huggingface_hub import constants, hf_hub_download
from huggingface_hub.errors import EntryNotFoundError, HfHubHTTPError
from tqdm import tqdm

from agentgate.adapters.local.convert import check_convertible, convert
from agentgate.adapters.local.lora import CONFIG, Adapter, read_adapter
from agentgate.errors import ConfigError
from agentgate.files import read_document

ENCODING = Encoding.Q8_0

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_MODEL_CONFIG = "config.json"
_TOKENIZER_FILES = ["tokenizer.json", "tokenizer_config.json", "chat_template.jinja"]
_WEIGHT_INDEX = "model.safetensors.index.json"


def gguf_file(name: str | Path) -> Path:
    """The GGUF file for a Hugging Face id, a folder of safetensors or of a LoRA adapter, or a ``.gguf`` path.

    A model that was converted before is found in the cache, without the network.
    """
    path = Path(name).expanduser()
    if path.suffix.lower() == ".gguf":
        if not path.is_file():
            raise ConfigError(f"there is no file {path}; check the path")
        return path.resolve()
    if path.is_dir():
        if adapter := read_adapter(path):
            return _merged(path, adapter)
        target = _cache_path(path.resolve().name, _fingerprint(path))
        return target if target.exists() else _convert_into_cache(path, target)
    if not _HUB_ID.fullmatch(str(name)):
        raise ConfigError(
            f"{str(name)!r} is not a local model; pass a Hugging Face id (owner/name), a folder or a "
            ".gguf file, or give the endpoint that serves it with --upstream"
        )
    owner, model = str(name).split("/")
    target = _cache_path(model, owner)
    return target if target.exists() else _convert_into_cache(_download(str(name)), target)


def _merged(folder: Path, adapter: Adapter) -> Path:
    base = Path(adapter.base_model)
    if not base.is_dir() and not _HUB_ID.fullmatch(adapter.base_model):
        raise ConfigError(
            f"the adapter's base model {base} is not here; "
            f"correct base_model_name_or_path in {folder / CONFIG}"
        )
    target = _cache_path(folder.resolve().name, _fingerprint(folder, base))
    if target.exists():
        return target
    return _convert_into_cache(base if base.is_dir() else _download(adapter.base_model), target, adapter)


def _cache_path(model: str, origin: str) -> Path:
    return Path(constants.HF_ASSETS_CACHE, "agentgate", origin, f"{model}-{ENCODING.name}.gguf")


def _fingerprint(*folders: Path) -> str:
    """Changes when a folder's model is saved again, so that a stale conversion is never served."""
    patterns = [_MODEL_CONFIG, *_TOKENIZER_FILES, CONFIG, "*.safetensors"]
    files = sorted(file for folder in folders for pattern in patterns for file in folder.glob(pattern))
    facts = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _download(model_id: str) -> Path:
    """Each file is asked for by name, which needs no listing from a mirror and no network once cached."""
    with _reporting_failure(model_id):
        folder = Path(hf_hub_download(model_id, _MODEL_CONFIG)).parent
        for name in (*_TOKENIZER_FILES, _WEIGHT_INDEX):
            # Not every model has each of these, and the check below names one that is needed.
            with suppress(EntryNotFoundError):
                hf_hub_download(model_id, name)
    # The small files come first, so that an unsuitable model is refused before gigabytes are fetched.
    check_convertible(folder)
    index = folder / _WEIGHT_INDEX
    with _reporting_failure(model_id):
        shards = read_document(index)["weight_map"].values() if index.exists() else ["model.safetensors"]
        for name in sorted(set(shards)):
            hf_hub_download(model_id, name)
    return folder


@contextmanager
def _reporting_failure(model_id: str) -> Iterator[None]:
    try:
        yield
    except HfHubHTTPError as error:
        raise ConfigError(
            f"cannot download {model_id}: Hugging Face answered {error.response.status_code}; "
            "check the name, and set HF_TOKEN if the model is gated"
        ) from error
    except Exception as error:
        # The hub lets through its transport's errors, whose classes differ from release to release.
        raise ConfigError(
            f"cannot download {model_id}: {str(error).rstrip('.')}; "
            "check the network and try again, or pass a folder or a .gguf file"
        ) from error


def _convert_into_cache(folder: Path, target: Path, adapter: Adapter | None = None) -> Path:
    check_convertible(folder)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(dir=target.parent, prefix="converting-") as scratch,
            tqdm(desc=f"Converting to {target.name}", total=1, bar_format="{l_bar}{bar}| {remaining}") as bar,
        ):
            # Renamed when whole, so that an interrupted or concurrent run never finds half a model.
            unfinished = Path(scratch, target.name)
            convert(folder, unfinished, ENCODING, lambda done: bar.update(done - bar.n), adapter)
            unfinished.replace(target)
    except OSError as error:
        raise ConfigError(
            f"cannot write {target}: {error.strerror or error}; free some space, or set HF_ASSETS_CACHE "
            "to another folder"
        ) from error
    return target
