"""Reading a LoRA adapter as peft saves it, to add it to its base model's weights without torch."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from gguf.utility import LocalTensor, SafetensorsLocal

from agentgate.errors import ConfigError
from agentgate.files import read_document

CONFIG = "adapter_config.json"
WEIGHTS = "adapter_model.safetensors"

_FACTOR = re.compile(r"base_model\.model\.(.+)\.lora_([AB])\.weight")
# Each changes the sum without adding a tensor that would give it away.
_OTHER_SUMS = (
    "rank_pattern",
    "alpha_pattern",
    "fan_in_fan_out",
    "alora_invocation_tokens",
    "layer_replication",
)


@dataclass(frozen=True)
class Adapter:
    base_model: str
    scale: float
    factors: dict[str, tuple[LocalTensor, LocalTensor]]
    """B and A, under the name of the base weight that ``scale * B @ A`` is added to."""


def read_adapter(folder: Path) -> Adapter | None:
    """None if the folder holds no adapter."""
    if not (folder / CONFIG).exists():
        return None
    config = read_document(folder / CONFIG)
    try:
        if config["peft_type"] != "LORA" or any(config.get(name) for name in _OTHER_SUMS):
            raise ValueError("it is not plain LoRA")
        if not isinstance(base_model := config["base_model_name_or_path"], str):
            raise ValueError("it names no base model")
        rank = math.sqrt(config["r"]) if config.get("use_rslora") else config["r"]
        return Adapter(base_model, config["lora_alpha"] / rank, _factors(folder / WEIGHTS))
    except (KeyError, ValueError, TypeError, OSError, ZeroDivisionError) as error:
        cause = f"its files lack {error}" if isinstance(error, KeyError) else error
        raise ConfigError(
            f"cannot use the adapter in {folder}: {cause}; save it again, or merge it with peft and pass "
            "the merged folder"
        ) from error


def _factors(file: Path) -> dict[str, tuple[LocalTensor, LocalTensor]]:
    found: dict[str, dict[str, LocalTensor]] = {}
    for name, tensor in SafetensorsLocal(file).tensors.items():
        if not (factor := _FACTOR.fullmatch(name)):
            raise ValueError(f"{name} is not a plain LoRA weight")
        if tensor.data_range.offset + tensor.data_range.size > file.stat().st_size:
            raise ValueError(f"{WEIGHTS} is cut short")
        found.setdefault(f"{factor[1]}.weight", {})[factor[2]] = tensor
    return {name: (pair["B"], pair["A"]) for name, pair in found.items()}
