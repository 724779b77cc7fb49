"""A random two-layer Llama, and a recipe that trains it in a moment."""

import tokenizers
import torch
import transformers

from agentgate.learn.lookahead.recipe import Recipe
from agentgate.lookahead import prompts
from agentgate.simulation.tasks import built_in_tasks

TASKS = built_in_tasks("train", 6, ["writing"], easy=True)
TEMPLATE = "{% for m in messages %}{{ m.role }}\n{{ m.content }}<|end|>{% endfor %}{{ 'assistant\n' }}"
SMALL = {
    "steps": 2,
    "batch": 2,
    "group": 3,
    "updates": 2,
    "learning_rate": 0.01,
    "rank": 2,
    "layers": 1,
    "rounds": 2,
    "revisions": 1,
    "draft_tokens": 4,
    "hidden_tokens": 4,
    "precision": "float32",
}


def save_model(folder):
    torch.manual_seed(0)
    reader = tokenizers.ByteLevelBPETokenizer()
    texts = [prompts.PLAN, prompts.PREDICTION, *(one.request for one in TASKS)]
    reader.train_from_iterator(texts, 500, 1, show_progress=False, special_tokens=["<|end|>"])
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizers.Tokenizer.from_str(reader.to_str()), eos_token="<|end|>"
    )
    tokenizer.chat_template = TEMPLATE
    tokenizer.save_pretrained(folder)
    # No row is a multiple of 32 wide, so converting to GGUF rounds nothing.
    sizes = {"hidden_size": 48, "intermediate_size": 48, "num_attention_heads": 6, "num_key_value_heads": 2}
    config = transformers.LlamaConfig(
        vocab_size=len(tokenizer),
        num_hidden_layers=2,
        initializer_range=0.2,
        bos_token_id=0,
        eos_token_id=0,
        **sizes,
    )
    transformers.LlamaForCausalLM(config).save_pretrained(folder)


def recipe_for(folder, **changes):
    switches = {
        "plans": True,
        "effort_penalty": True,
        "supervision": True,
        "prediction_weight": 0.1,
        "entropy_bonus": 0,
    }
    rest = {"temperature": 0.8, "judge": "rules", "pack_tokens": 256, "seed": 0}
    return Recipe(base_model=str(folder), **SMALL | switches | rest | changes)


def command_for(folder, out):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in SMALL.items()]
    return [
        *("train", "lookahead", "--json", "--domain=writing", "--easy", "--held-out=3"),
        *(f"--base-model={folder}", f"--out={out}", *options),
    ]
