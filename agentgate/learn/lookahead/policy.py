"""The model being trained: a frozen chat model under a LoRA adapter, which samples and scores in trees."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import peft
import torch
import transformers
from torch import Tensor

from agentgate.conversation.messages import Message
from agentgate.conversation.requests import SideCall
from agentgate.errors import ConfigError
from agentgate.learn.lookahead.recipe import Recipe
from agentgate.learn.lookahead.tree import Tokens, Tree, trees

SAMPLING_PACKS = 6
"""Sampling keeps no activations, so its trees are this many times as large."""
TOKENS_PER_ROW = 16
"""A sampled tree has at most one row for this many of its tokens, since every row grows."""
READING_CHUNK = 256


@dataclass(frozen=True, slots=True)
class Passage:
    prompt: Tokens
    reply: Tokens
    """With its end token, if it had one."""
    logprobs: tuple[float, ...] = ()
    """Of the reply's tokens as they were sampled. Empty for words that the model did not write."""


@dataclass(frozen=True, slots=True)
class Reading:
    logprobs: Tensor
    """Of the replies' tokens, one reply after another."""
    _distributions: Tensor
    _places: Tensor

    def entropy(self, tokens: list[int]) -> Tensor:
        """Summed over the distributions that these tokens were drawn from."""
        logprobs = self._distributions[self._places[tokens]]
        return -(logprobs.exp() * logprobs).sum()


class Policy:
    def __init__(self, recipe: Recipe, device: torch.device) -> None:
        self.device = device
        self._dtype = getattr(torch, recipe.precision)
        self._pack = recipe.pack_tokens
        base, self._tokenizer = _load(recipe.base_model, self._dtype)
        declared = base.generation_config.eos_token_id
        self._ends = {self._tokenizer.eos_token_id, *(declared if isinstance(declared, list) else [declared])}
        torch.manual_seed(recipe.seed)
        self.model: Any = _adapted(base, recipe).to(device).eval()
        self.weights: list[Tensor] = [one for one in self.model.parameters() if one.requires_grad]

    def encode(self, text: str) -> Tokens:
        """Text that spells a control token stays text."""
        return tuple(self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))

    def decode(self, tokens: Tokens) -> str:
        return str(self._tokenizer.decode(tokens, skip_special_tokens=True))

    def prompt(self, messages: Sequence[Message]) -> Tokens:
        chat = [{"role": one.role, "content": one.text} for one in messages]
        return tuple(
            self._tokenizer.apply_chat_template(
                chat, add_generation_prompt=True, return_dict=False, enable_thinking=False
            )
        )

    def passage(self, messages: Sequence[Message], reply: str, limit: int) -> Passage:
        return Passage(self.prompt(messages), (*self.encode(reply), self._tokenizer.eos_token_id)[:limit])

    def sample(self, calls: Sequence[SideCall], temperature: float) -> list[Passage]:
        """One reply to each call. At temperature 0 it is the likeliest token each time."""
        prompts = [self.prompt(call.messages) for call in calls]
        limits = [call.max_tokens for call in calls]
        size = SAMPLING_PACKS * self._pack
        written: dict[int, list[tuple[int, float]]] = {}
        with torch.no_grad(), self._computing():
            for tree in trees(prompts, size, size // TOKENS_PER_ROW):
                written |= self._grow(tree, limits, temperature)
        return [Passage(prompt, *zip(*written[row], strict=True)) for row, prompt in enumerate(prompts)]

    def packs(self, passages: Sequence[Passage]) -> Iterator[tuple[Tree, dict[int, Passage]]]:
        """Trees for ``read``, each with its passages under their places in ``passages``."""
        for tree in trees([one.prompt + one.reply[:-1] for one in passages], self._pack):
            yield tree, {number: passages[number] for number in tree.paths}

    def read(self, tree: Tree, passages: Mapping[int, Passage], temperature: float) -> Reading:
        before = [node for row, one in passages.items() for node in tree.paths[row][-len(one.reply) :]]
        nodes, places = torch.unique(self._tensor(before), return_inverse=True)
        with self._computing():
            logits = self._forward(tree.tokens, tree.depths, self._tensor(tree.ancestry()), nodes)
        distributions = (logits.float() / temperature).log_softmax(-1)
        tokens = self._tensor([token for one in passages.values() for token in one.reply])
        return Reading(distributions[places, tokens], distributions, places)

    def _grow(
        self, tree: Tree, limits: Sequence[int], temperature: float
    ) -> dict[int, list[tuple[int, float]]]:
        """Extends every path by a token at a time. A finished row costs nothing more."""
        rows = list(tree.paths)
        written: dict[int, list[tuple[int, float]]] = {row: [] for row in rows}
        cache = transformers.DynamicCache(config=self.model.config)
        logits, seen = self._read_prompts(tree, cache)
        while True:
            tokens, logprobs = _choose(logits, temperature)
            for row, token, logprob in zip(rows, tokens, logprobs, strict=True):
                written[row].append((token, logprob))
            live = [
                place
                for place, row in enumerate(rows)
                if tokens[place] not in self._ends and len(written[row]) < limits[row]
            ]
            if not live:
                return written
            rows = [rows[place] for place in live]
            seen = torch.cat([seen[live], torch.eye(len(live), dtype=torch.bool, device=self.device)], dim=1)
            depths = [len(tree.paths[row]) + len(written[row]) - 1 for row in rows]
            logits = self._forward([tokens[place] for place in live], depths, seen, 0, cache)

    def _read_prompts(self, tree: Tree, cache: Any) -> tuple[Tensor, Tensor]:
        """The logits and the ancestry of each path's last node. A chunk skips the nodes that follow it."""
        ancestry = self._tensor(tree.ancestry())
        last = self._tensor([path[-1] for path in tree.paths.values()])
        nodes, places = torch.unique(last, return_inverse=True)
        logits = []
        for start in range(0, len(tree.tokens), READING_CHUNK):
            end = start + READING_CHUNK
            wanted = nodes[(start <= nodes) & (nodes < end)] - start
            chunk = tree.tokens[start:end], tree.depths[start:end], ancestry[start:end, :end]
            logits.append(self._forward(*chunk, wanted, cache))
        return torch.cat(logits)[places], ancestry[last]

    def _forward(
        self, tokens: list[int], depths: list[int], seen: Tensor, wanted: Tensor | int, cache: Any = None
    ) -> Tensor:
        """Logits at the ``wanted`` places, where 0 means all."""
        mask = torch.zeros_like(seen, dtype=self._dtype).masked_fill_(~seen, torch.finfo(self._dtype).min)
        logits: Tensor = self.model.get_base_model()(
            input_ids=self._tensor([tokens]),
            position_ids=self._tensor([depths]),
            attention_mask=mask[None, None],
            cache=cache,
            use_cache=cache is not None,
            logits_to_keep=wanted,
        ).logits
        return logits[0]

    @contextmanager
    def _computing(self) -> Iterator[None]:
        """The adapter is kept in float32, so that small updates add up, but is run like its model."""
        with (
            torch.autocast(self.device.type, torch.bfloat16, enabled=self._dtype == torch.bfloat16),
            peft.helpers.disable_input_dtype_casting(self.model),
        ):
            yield

    def _tensor(self, values: Any) -> Tensor:
        return torch.as_tensor(values, device=self.device)


def _choose(logits: Tensor, temperature: float) -> tuple[list[int], list[float]]:
    logprobs = (logits.float() / (temperature or 1)).log_softmax(-1)
    if temperature:
        # One draw for each row, where torch.multinomial makes one for each word of the vocabulary.
        totals = logprobs.exp().cumsum(-1)
        tokens = torch.searchsorted(totals, torch.rand_like(totals[:, -1:]) * totals[:, -1:])
    else:
        tokens = logprobs.argmax(-1, keepdim=True)
    return tokens[:, 0].tolist(), logprobs.gather(1, tokens)[:, 0].tolist()


def _load(name: str, dtype: torch.dtype) -> tuple[Any, Any]:
    library: Any = transformers
    library.logging.set_verbosity_error()
    library.logging.disable_progress_bar()
    fix = "give --base-model the id or folder of an instruction-tuned model, such as a Llama or a Qwen"
    try:
        config = library.AutoConfig.from_pretrained(name, trust_remote_code=False)
        tokenizer = library.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        if not tokenizer.chat_template:
            raise ValueError("it has no chat template")
        # A tree's mask would replace a sliding window, and a recurrent layer would ignore the mask.
        kinds = set(getattr(config, "layer_types", None) or ())
        if kinds - {"full_attention"} or (not kinds and getattr(config, "sliding_window", None)):
            raise ValueError("not all its layers use full attention")
        model = library.AutoModelForCausalLM.from_pretrained(
            name, dtype=dtype, attn_implementation="sdpa", trust_remote_code=False
        )
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise ConfigError(f"cannot train {name} ({cause}); {fix}") from error
    return model, tokenizer


def _adapted(base: Any, recipe: Recipe) -> Any:
    """Every linear map of the last ``recipe.layers`` layers gets an adapter."""
    count = base.config.num_hidden_layers
    numbers = range(max(0, count - (recipe.layers or count)), count)
    kinds = {
        name.rpartition(".")[2]
        for name, module in base.named_modules()
        if isinstance(module, torch.nn.Linear) and module is not base.get_output_embeddings()
    }
    config = peft.LoraConfig(
        task_type="CAUSAL_LM",
        r=recipe.rank,
        lora_alpha=2 * recipe.rank,
        target_modules=sorted(kinds),
        layers_to_transform=list(numbers),
    )
    return peft.get_peft_model(base, config)
