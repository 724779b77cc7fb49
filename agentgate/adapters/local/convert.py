"""Turning a Llama or SmolLM3 model in safetensors into the GGUF file that llama.cpp reads.

Tensors are mapped, quantised and written one at a time, so memory stays far below the model's size.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Encoding
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from agentgate.adapters.local.lora import Adapter
from agentgate.errors import ConfigError
from agentgate.files import read_document

_Changes: TypeAlias = dict[str, tuple[float, LocalTensor, LocalTensor]]
"""An adapter's scale and factors, under llama.cpp's name for the weight that they change."""

_SOURCE_ENCODINGS = {"BF16": Encoding.BF16, "F16": Encoding.F16, "F32": Encoding.F32}

_ARCHITECTURES = ("llama", "smollm3")
"""Their weights have the same names and layout."""

_LLAMA_3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# llama.cpp does not read a tokenizer's splitting rules. It takes the name of a set that it has built in.
_SPLITTING_RULES = {
    ("ByteLevel",): "gpt-2",
    ("Digits", "ByteLevel"): "smollm",
    (_LLAMA_3_WORDS, "ByteLevel"): "llama-bpe",
}


def check_convertible(folder: Path) -> None:
    """Refuse a model that ``convert`` would, as far as can be told without its weights."""
    with _refusing(folder):
        config = _read_config(folder)
        _describe(gguf.GGUFWriter(None, config["model_type"]), folder, config)


def convert(
    folder: Path,
    target: Path,
    encoding: Encoding,
    on_progress: Callable[[float], object],
    adapter: Adapter | None = None,
) -> None:
    """Write the model in ``folder``, plus any adapter, and report the share done after each tensor."""
    with _refusing(folder):
        config = _read_config(folder)
        with closing(gguf.GGUFWriter(target, config["model_type"])) as writer:
            _describe(writer, folder, config)
            tensors = _find_tensors(folder, config)
            changes = _find_changes(adapter, tensors, config) if adapter else {}
            _write_tensors(writer, tensors, changes, config, encoding, on_progress)


@contextmanager
def _refusing(folder: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, ValueError, TypeError, AttributeError) as error:
        cause = f"its files lack {error}" if isinstance(error, KeyError) else error
        raise ConfigError(f"cannot convert {folder}: {cause}; pass a .gguf file of it instead") from error


def _read_config(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = read_document(folder / "config.json")
    if config["model_type"] not in _ARCHITECTURES:
        raise ValueError(f"its architecture is {config['model_type']}, not {' or '.join(_ARCHITECTURES)}")
    return config


def _describe(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    _describe_network(writer, config)
    _describe_tokenizer(writer, folder, config)


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    if rope.get("rope_type", rope.get("type", "default")) != "default":
        raise ValueError("it uses RoPE scaling")
    heads = config["num_attention_heads"]
    head_size = config.get("head_dim") or config["hidden_size"] // heads
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config.get("num_key_value_heads", heads))
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(rope.get("rope_theta") or config.get("rope_theta", 10_000))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = read_document(folder / "tokenizer.json")
    splitter = tokenizer["pre_tokenizer"] or {}
    steps = tuple(
        step.get("pattern", {}).get("Regex") or step.get("type")
        for step in splitter.get("pretokenizers", [splitter])
    )
    if steps not in _SPLITTING_RULES:
        raise ValueError("its tokenizer is not of the GPT-2, SmolLM or Llama 3 kind")

    vocabulary = {id_: (text, gguf.TokenType.NORMAL) for text, id_ in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        vocabulary[added["id"]] = (added["content"], kind)
    tokens = [vocabulary.get(n, (f"[PAD{n}]", gguf.TokenType.UNUSED)) for n in range(config["vocab_size"])]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_SPLITTING_RULES[steps])
    writer.add_token_list([text for text, _ in tokens])
    writer.add_token_types([kind for _, kind in tokens])

    special = gguf.SpecialVocab(folder, load_merges=True, n_vocab=len(tokens))
    if not special.chat_template:
        raise ValueError("it has no chat template, so it is not an instruction-tuned model")
    # A chat template writes whatever opening token its model wants.
    special.add_special_token["bos"] = False
    special.add_to_gguf(writer, quiet=True)


def _find_tensors(folder: Path, config: dict[str, Any]) -> dict[str, LocalTensor]:
    """The model's weights, under llama.cpp's names for them."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    tensors = {}
    for shard in sorted(folder.glob("*.safetensors")):
        for name, tensor in SafetensorsLocal(shard).tensors.items():
            renamed = names.get_name(name, try_suffixes=(".weight", ".bias"))
            if renamed is None or tensor.dtype not in _SOURCE_ENCODINGS:
                raise ValueError(f"{name} ({tensor.dtype}) is not a plain Llama weight")
            tensors[renamed] = tensor
    if not tensors:
        raise ValueError("it has no .safetensors file")
    return tensors


def _find_changes(adapter: Adapter, tensors: dict[str, LocalTensor], config: dict[str, Any]) -> _Changes:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    changes = {}
    for name, (up, down) in adapter.factors.items():
        renamed = names.get_name(name, try_suffixes=(".weight",)) or name
        if renamed not in tensors or tensors[renamed].shape != (up.shape[0], down.shape[-1]):
            raise ValueError(f"the adapter's {name} was made for another model")
        changes[renamed] = adapter.scale, up, down
    return changes


def _write_tensors(
    writer: gguf.GGUFWriter,
    tensors: dict[str, LocalTensor],
    changes: _Changes,
    config: dict[str, Any],
    encoding: Encoding,
    on_progress: Callable[[float], object],
) -> None:
    encodings = {name: _encoding_for(name, tensor, encoding) for name, tensor in tensors.items()}
    for name, tensor in tensors.items():
        shape = gguf.quant_shape_to_byte_shape(tensor.shape, encodings[name])
        writer.add_tensor_info(name, shape, np.dtype(np.uint8), math.prod(shape), raw_dtype=encodings[name])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()

    total, done = sum(math.prod(tensor.shape) for tensor in tensors.values()), 0
    for name, tensor in tensors.items():
        weights = _read(tensor)
        if name in changes:
            scale, up, down = changes[name]
            weights = weights + scale * _read(up) @ _read(down)
        if ".attn_q." in name:
            weights = _interleave_rotary_halves(weights, config["num_attention_heads"])
        elif ".attn_k." in name:
            heads = config.get("num_key_value_heads", config["num_attention_heads"])
            weights = _interleave_rotary_halves(weights, heads)
        writer.write_tensor_data(gguf.quantize(weights, encodings[name]))
        done += weights.size
        on_progress(done / total)


def _encoding_for(name: str, tensor: LocalTensor, wanted: Encoding) -> Encoding:
    block_size, _ = gguf.GGML_QUANT_SIZES[wanted]
    if len(tensor.shape) == 1 or tensor.shape[-1] % block_size:
        return Encoding.F32
    # These two choose each token directly, so coarse rounding hurts most here.
    return Encoding.Q8_0 if name in ("token_embd.weight", "output.weight") else wanted


def _read(tensor: LocalTensor) -> NDArray[Any]:
    rows = np.asarray(tensor.mmap_bytes()).reshape(*tensor.shape[:-1], -1)
    return gguf.dequantize(rows, _SOURCE_ENCODINGS[tensor.dtype])


def _interleave_rotary_halves(weights: NDArray[Any], heads: int) -> NDArray[Any]:
    """Hugging Face rotates row i of a head with row i + half; llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, *weights.shape[1:]).swapaxes(1, 2).reshape(weights.shape)
