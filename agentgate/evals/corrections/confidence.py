"""Whether agentgate's confidence tells the model's right answers from its wrong ones."""

from collections.abc import Sequence
from pathlib import Path

from agentgate.adapters.chat.side_model import call_side_model
from agentgate.adapters.chat.side_requests import Profile
from agentgate.adapters.endpoint import Endpoint
from agentgate.beliefs.confidence import agreement, combined, token_probability
from agentgate.conversation.messages import Message
from agentgate.conversation.requests import SideCall
from agentgate.evals.corrections.facts import QuestionRow, load_questions
from agentgate.evals.corrections.scoring import contains
from agentgate.evals.datasets import sample_groups
from agentgate.evals.progress import in_parallel
from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import auroc, ece, rate

SAMPLES = 8
ANSWER_TOKENS = 10

# Small models give a bare answer only after examples, and agreement compares bare answers.
_PROMPT = (
    Message("system", "Reply with only the answer, in a few words."),
    Message("user", "what is the capital of Kenya"),
    Message("assistant", "Nairobi"),
    Message("user", "Who painted The Night Watch?"),
    Message("assistant", "Rembrandt"),
)
_SIGNALS = ("token probability", "sampled agreement", "their minimum")


def short_questions(data: Path, names: Sequence[str], split: str, limit: int | None) -> list[QuestionRow]:
    """An answer is right if it contains a gold answer, so only questions with short answers are asked."""
    sets = (
        [row for row in load_questions(data, name, split) if row.short_answers()]
        for name in dict.fromkeys(names)
    )
    return [row for rows in sets for row in sample_groups(rows, limit)]


def confidence_table(questions: Sequence[QuestionRow], endpoint: Endpoint, concurrency: int = 1) -> Table:
    profile = Profile()
    answers = list(
        in_parallel(
            lambda row: (row.group, *_answer(row, endpoint, profile)), questions, "confidence", concurrency
        )
    )
    rows: list[dict[str, Cell]] = []
    for name in _SIGNALS:
        measured = [(score, right, group) for group, right, by in answers if (score := by[name]) is not None]
        scores, labels, groups = zip(*measured, strict=True) if measured else ((), (), ())
        rows.append(
            {
                "confidence": name,
                "AUROC": auroc(scores, labels, groups),
                "ECE": ece(scores, labels, groups),
                "answers_right": rate(labels, groups),
            }
        )
    return Table("Confidence in the model's own answers (chance is an AUROC of 0.5)", rows)


def _answer(row: QuestionRow, endpoint: Endpoint, profile: Profile) -> tuple[bool, dict[str, float | None]]:
    messages = (*_PROMPT, Message("user", row.question))
    greedy = SideCall("answer", messages, max_tokens=ANSWER_TOKENS, top_logprobs=0)
    sampled = SideCall("samples", messages, max_tokens=ANSWER_TOKENS, temperature=1.0, samples=SAMPLES)
    [answer] = call_side_model(endpoint, endpoint.model, profile, greedy).replies
    samples = call_side_model(endpoint, endpoint.model, profile, sampled).replies
    tokens = token_probability([token.logprob for token in answer.tokens])
    agreed = agreement(answer.text, [sample.text for sample in samples])
    right = any(contains(answer.text, form) for form in row.short_answers())
    return right, dict(zip(_SIGNALS, (tokens, agreed, combined(tokens, agreed)), strict=True))
