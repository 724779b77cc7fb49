"""From a model's name to a GGUF file: download it and convert it, once."""

import hashlib
import re
import tempfile
from pathlib import Path

from gguf import GGMLQuantizationType as Encoding
from huggingface_hub import constants, snapshot_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from tqdm import tqdm

from agentgate.adapters.local.convert import check_convertible, convert
from agentgate.errors import ConfigError

ENCODING = Encoding.Q8_0

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_DESCRIPTION_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"]
_WEIGHT_FILES = ["model*.safetensors"]


def gguf_file(name: str | Path) -> Path:
    """The GGUF file for a Hugging Face id, a folder of safetensors or a ``.gguf`` path.

    A model that was converted before is found in the cache, without the network.
    """
    path = Path(name).expanduser()
    if path.suffix.lower() == ".gguf":
        if not path.is_file():
            raise ConfigError(f"there is no file {path}; check the path")
        return path.resolve()
    if path.is_dir():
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


def _cache_path(model: str, origin: str) -> Path:
    return Path(constants.HF_ASSETS_CACHE, "agentgate", origin, f"{model}-{ENCODING.name}.gguf")


def _fingerprint(folder: Path) -> str:
    """Changes when the folder's model is saved again, so that a stale conversion is never served."""
    files = sorted(
        file for pattern in [*_DESCRIPTION_FILES, "*.safetensors"] for file in folder.glob(pattern)
    )
    facts = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _download(model_id: str) -> Path:
    # The small files come first, so that an unsuitable model is refused before gigabytes are fetched.
    check_convertible(_fetch(model_id, _DESCRIPTION_FILES))
    return _fetch(model_id, _WEIGHT_FILES)


def _fetch(model_id: str, patterns: list[str]) -> Path:
    try:
        return Path(snapshot_download(model_id, allow_patterns=patterns))
    except LocalEntryNotFoundError as error:
        raise ConfigError(
            f"cannot download {model_id}; check the name and the network, or pass a folder or a .gguf file"
        ) from error
    except HfHubHTTPError as error:
        raise ConfigError(
            f"cannot download {model_id}: Hugging Face answered {error.response.status_code}; "
            "check the name, and set HF_TOKEN if the model is gated"
        ) from error
    except Exception as error:
        # The hub lets through its transport's errors, whose classes differ from release to release.
        raise ConfigError(f"cannot download {model_id}: {error}; run the command again to retry") from error


def _convert_into_cache(folder: Path, target: Path) -> Path:
    check_convertible(folder)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(dir=target.parent, prefix="converting-") as scratch,
            tqdm(desc=f"Converting to {target.name}", total=1, bar_format="{l_bar}{bar}| {remaining}") as bar,
        ):
            # Renamed when whole, so that an interrupted or concurrent run never finds half a model.
            unfinished = Path(scratch, target.name)
            convert(folder, unfinished, ENCODING, lambda done: bar.update(done - bar.n))
            unfinished.replace(target)
    except OSError as error:
        raise ConfigError(
            f"cannot write {target}: {error.strerror or error}; free some space, or set HF_ASSETS_CACHE "
            "to another folder"
        ) from error
    return target
