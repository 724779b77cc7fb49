"""``agentgate train lookahead``."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from agentgate.cli.eval.options import show
from agentgate.cli.options import Json
from agentgate.cli.train.progress import say


def _count(help: str, least: int = 1, most: int = 4096) -> Any:
    return typer.Option(help=help, metavar="N", min=least, max=most)


def lookahead(
    context: typer.Context,
    out: Annotated[
        Path, typer.Option(help="Where the adapter goes. A run there is resumed.", metavar="DIR")
    ] = Path("lookahead-adapter"),
    base_model: Annotated[
        str, typer.Option(help="A chat model's Hugging Face id or folder.", metavar="NAME")
    ] = "HuggingFaceTB/SmolLM2-135M-Instruct",
    tasks: Annotated[Path | None, typer.Option(help="Your own tasks, as JSON Lines.", metavar="FILE")] = None,
    pairs: Annotated[
        Path | None, typer.Option(help="Real replies exported from the log, to predict too.", metavar="FILE")
    ] = None,
    domain: Annotated[
        list[str] | None, typer.Option(help="math, coding or writing; repeat for several.", metavar="NAME")
    ] = None,
    easy: Annotated[bool, typer.Option("--easy", help="Built-in tasks that suit a tiny model.")] = False,
    split: Annotated[
        str, typer.Option(help="The built-in tasks to test on: dev while tuning, or test.", metavar="NAME")
    ] = "test",
    held_out: Annotated[int, _count("Test on at most N tasks, and N pairs.")] = 120,
    steps: Annotated[
        int, _count("Steps in all. Raise it to train a finished run further.", most=10**6)
    ] = 100,
    batch: Annotated[int, _count("Tasks in a step, over all processes.")] = 8,
    group: Annotated[int, _count("Conversations for each task.", least=2, most=64)] = 4,
    updates: Annotated[int, _count("Split a step's tasks into N updates.")] = 2,
    learning_rate: Annotated[float, typer.Option(help="AdamW's, which is constant.", metavar="X")] = 1e-4,
    temperature: Annotated[float, typer.Option(help="For sampling while training.", metavar="X")] = 1.0,
    rank: Annotated[int, _count("LoRA's rank.", most=512)] = 32,
    layers: Annotated[int | None, _count("Adapt only the last N layers, which is faster.")] = None,
    rounds: Annotated[int | None, _count("End a conversation after N rounds.", most=6)] = None,
    revisions: Annotated[int, _count("The most revisions in a round.", least=0, most=8)] = 3,
    plans: Annotated[
        bool, typer.Option("--plan/--no-plan", help="Open each round with a plan and an action.")
    ] = True,
    judge: Annotated[
        str, typer.Option(help="rules, paper-math, paper-writing or model.", metavar="NAME")
    ] = "rules",
    draft_tokens: Annotated[int, _count("The longest draft.")] = 512,
    hidden_tokens: Annotated[int, _count("The longest plan, question or prediction.")] = 128,
    effort_penalty: Annotated[bool, typer.Option(help="Take the user's effort off the reward.")] = True,
    supervision: Annotated[bool, typer.Option(help="Learn to predict the user's replies.")] = True,
    prediction_weight: Annotated[
        float, typer.Option(help="How much supervision counts beside the reward.", metavar="X")
    ] = 0.1,
    entropy_bonus: Annotated[
        float, typer.Option(help="Reward varied actions; the paper tried 0.001.", metavar="X")
    ] = 0.0,
    precision: Annotated[str, typer.Option(help="bfloat16 or float32.", metavar="NAME")] = "bfloat16",
    pack_tokens: Annotated[
        int, _count("Tokens in one pass. Raise it on a GPU; lower it to save memory.", least=64, most=16384)
    ] = 384,
    seed: Annotated[int, _count("Draw other tasks, samples and starting weights.", least=0, most=2**32)] = 0,
    as_json: Json = False,
) -> None:
    """Train a LoRA adapter to predict the user's reply and revise, and test it before and after."""
    from agentgate.learn.lookahead.material import gather
    from agentgate.learn.lookahead.recipe import Recipe, check

    recipe = Recipe(**{one.name: context.params[one.name] for one in fields(Recipe)})
    # An adapter records its base model, and is used from other working folders.
    if Path(base_model).is_dir():
        recipe = replace(recipe, base_model=str(Path(base_model).resolve()))
    material = gather(tasks, pairs, domain or (), easy, split, held_out)
    check(recipe, material, out)

    from agentgate.evals.results import Result
    from agentgate.evals.training_gain import training_gain
    from agentgate.learn.lookahead.training import train

    if record := train(recipe, material, out, say):
        say(f"the adapter is in {out}")
        tables = [training_gain(record.before, record.after)]
        show(
            Result(
                "lookahead training",
                tables,
                {"base_model": base_model, "steps": len(record.steps), "seed": seed},
            ),
            as_json,
        )
