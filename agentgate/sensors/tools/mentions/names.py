"""The other names and codes of a place, a currency or a language."""

import csv
import json
import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from babel import localedata

_LONGEST_NAME = 60
_LANGUAGES = ("en", "es", "fr", "de", "it", "pt", "nl", "pl", "tr", "ru", "ar", "hi", "zh", "ja", "ko")
_STATE_COUNTRIES = ("US", "CA", "AU", "BR", "MX", "IN", "DE")
_Index = dict[str, list[tuple[str, ...]]]


def names_for(value: str) -> frozenset[str]:
    """Lower-case aliases of the value, without the value itself. Empty when it is no known name.

    An airport stands for its city and a city for each of its airports, but never one airport for another.
    """
    name = " ".join(value.lower().split())
    if not name or len(name) > _LONGEST_NAME or any(character.isdecimal() for character in name):
        return frozenset()
    place, _, region = name.partition(", ")
    found = _aliases(name) | _aliases(name.replace(".", ""))
    if region and _aliases(region):
        found |= {place} | _aliases(place)
    if "/" in name:
        city = name.rpartition("/")[2].replace("_", " ")
        found |= {city, *_aliases(city)} if _aliases(city) else set()
    return frozenset(found - {name})


def _aliases(name: str) -> set[str]:
    names, (cities, codes) = _names(), _airports()
    found = {alias for group in names.get(name, ()) for alias in group}
    served = cities.get(name, ())
    found.update(code for city in (name, *found) for code in codes.get(city, ()) if city not in cities)
    found.update(served, (alias for city in served for group in names.get(city, ()) for alias in group))
    return found


@cache
def _names() -> _Index:
    index: _Index = defaultdict(list)
    everyday = files(__package__).joinpath("everyday_names.txt").read_text("utf-8").splitlines()
    groups: dict[str, set[str]] = defaultdict(set)
    for key, name in (*_cldr_names(), *_iso_names()):
        groups[key].add(name.lower())
    by_name = {name: key for key in sorted(groups) for name in groups[key] if len(name) > 3}
    for line in everyday:
        if not line.startswith("#"):
            names = line.split("|")
            groups[by_name.get(names[0], names[0])].update(names)
    for group in map(tuple, groups.values()):
        for name in group:
            index[name].append(group)
    return dict(index)


def _cldr_names() -> Iterator[tuple[str, str]]:
    for language in _LANGUAGES:
        # Babel would keep each whole locale in memory for good; only the names are wanted.
        with open(localedata.resolve_locale_filename(language), "rb") as file:  # noqa: PTH123
            data = pickle.load(file)
        for table in ("territories", "currency_names", "languages"):
            for code, name in data[table].items():
                if code.isalpha() and (table != "languages" or len(code) == 2):
                    yield from ((f"{table} {code}", alias) for alias in (code, name))
        for zone, names in data["time_zones"].items():
            if "city" in names and not zone.startswith("Etc"):
                yield f"city {zone}", names["city"]
                yield f"city {zone}", zone.rpartition("/")[2].replace("_", " ")


def _iso_names() -> Iterator[tuple[str, str]]:
    def table(number: str) -> Any:
        return json.loads(files("pycountry").joinpath(f"databases/iso{number}.json").read_bytes())[number]

    for country in table("3166-1"):
        for field in ("alpha_3", "name", "common_name", "official_name"):
            if field in country:
                yield f"territories {country['alpha_2']}", country[field]
    for state in table("3166-2"):
        country, _, code = state["code"].partition("-")
        if country in _STATE_COUNTRIES:
            yield from ((f"a state {state['code']}", name) for name in (code, state["code"], state["name"]))


@cache
def _airports() -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    """What each IATA code stands for, and the codes of each city or airport name."""
    names: dict[str, set[str]] = defaultdict(set)
    codes: dict[str, set[str]] = defaultdict(set)

    def add(code: str, aliases: Iterable[str]) -> None:
        for alias in filter(None, aliases):
            names[code.lower()].add(alias.lower())
            codes[alias.lower()].add(code.lower())

    with files("airportsdata").joinpath("airports.csv").open(encoding="utf-8") as file:
        for _, code, airport, city, *_ in csv.reader(file):
            if len(code) == 3:
                short = airport.removesuffix(" Airport").removesuffix(" International")
                add(code, (*city.split("/"), airport, short, short.removeprefix(f"{city} ")))
    with files("airportsdata").joinpath("iata_macs.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            add(row["Airport Code"], (row["City Name"],))
            add(row["City Code"], (row["City Name"],))
    return {k: tuple(v) for k, v in names.items()}, {k: tuple(v) for k, v in codes.items()}


@cache
def country_names() -> frozenset[str]:
    """In lower case, in every language that is read."""
    return frozenset(n.lower() for key, n in _cldr_names() if key.startswith("territories") and len(n) > 3)
