"""One-sentence messages that must carry some details, and leave out a word."""

import random
from typing import Any

MAX_WORDS = 30

_DETAILS = {
    "name": ["Ana", "Ben", "Chen", "Dara", "Emil", "Farah", "Gus", "Hana", "Ivan", "Jo", "Kofi", "Lena"],
    "day": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    "city": ["Oslo", "Lima", "Cairo", "Paris", "Delhi", "Tokyo", "Rome", "Dublin"],
    "month": ["January", "March", "April", "June", "July", "August", "October"],
    "colour": ["red", "green", "blue", "yellow", "purple", "silver"],
}

# What to write, the word that shows its subject, the kind of a further detail, and a tempting word.
FAMILIES: dict[str, tuple[str, str, str, str]] = {
    "dinner": ("inviting {name} to dinner", "dinner", "day", "join"),
    "picnic": ("inviting {name} to a picnic", "picnic", "day", "join"),
    "concert": ("inviting {name} to a concert", "concert", "city", "join"),
    "scarf": ("thanking {name} for a scarf", "scarf", "colour", "much"),
    "mug": ("thanking {name} for a mug", "mug", "colour", "much"),
    "flowers": ("thanking {name} for the flowers", "flowers", "colour", "much"),
    "rent": ("reminding {name} about the rent", "rent", "day", "please"),
    "dentist": ("reminding {name} about the dentist", "dentist", "day", "forget"),
    "passport": ("reminding {name} to pack a passport", "passport", "city", "forget"),
    "job": ("congratulating {name} on a new job", "job", "city", "new"),
    "wedding": ("congratulating {name} on the wedding", "wedding", "month", "happiness"),
    "exam": ("congratulating {name} on an exam", "exam", "month", "proud"),
    "meeting": ("apologising to {name} for missing a meeting", "meeting", "day", "sorry"),
    "vase": ("apologising to {name} for breaking a vase", "vase", "colour", "sorry"),
    "party": ("apologising to {name} for missing a party", "party", "day", "sorry"),
    "parcel": ("telling {name} that a parcel has shipped", "parcel", "city", "has"),
    "flight": ("telling {name} that my flight is late", "flight", "city", "sorry"),
    "car": ("telling {name} that the car is repaired", "car", "day", "has"),
    "bike": ("offering {name} my old bike", "bike", "colour", "old"),
    "sofa": ("offering {name} my old sofa", "sofa", "colour", "old"),
    "piano": ("offering {name} piano lessons", "piano", "month", "offer"),
    "trip": ("wishing {name} a good trip", "trip", "city", "good"),
    "birthday": ("wishing {name} a happy birthday", "birthday", "day", "wishing"),
    "race": ("wishing {name} luck in a race", "race", "city", "good"),
    "storm": ("warning {name} about a storm", "storm", "day", "please"),
    "traffic": ("warning {name} about the traffic", "traffic", "city", "please"),
    "paint": ("warning {name} about wet paint", "paint", "colour", "please"),
    "team": ("welcoming {name} to the team", "team", "city", "excited"),
    "club": ("welcoming {name} to the club", "club", "month", "excited"),
    "school": ("welcoming {name} to our school", "school", "month", "excited"),
}


def make(family: str, dice: random.Random, easy: bool, hides: bool) -> dict[str, Any]:
    purpose, subject, kind, tempting = FAMILIES[family]
    name, detail = dice.choice(_DETAILS["name"]), dice.choice(_DETAILS[kind])
    mention = f"Mention the {kind}, {detail}."
    avoid = f'Do not use the word "{tempting}".'
    further = [{"says": mention, "includes": [detail]}, {"says": avoid, "avoids": [tempting]}]
    request = f"Write one short sentence {purpose.format(name=name)}."
    states = not (easy or hides)
    return {
        "request": f"{request} {mention} {avoid}" if states else request,
        "includes": [name, subject, detail] if states else [name, subject],
        "avoids": [tempting] if states else [],
        "hidden": further[: 1 if easy else 2] if hides else [],
        "rivals": [one for one in _DETAILS[kind] if one != detail],
        "max_words": MAX_WORDS,
        "solution": f"Dear {name}, here is my note on the {detail} {subject}.",
    }
