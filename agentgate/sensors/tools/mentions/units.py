"""Units of measure and currencies: how they are written, and what they convert to."""

from decimal import Decimal
from functools import cache, lru_cache

from babel import Locale, localedata
from babel.numbers import get_currency_precision, list_currencies

_SIZES = {
    "duration": "millisecond 0.001 second 1 minute 60 hour 3600 day 86400 week 604800",
    "calendar": "month 1 year 12",
    "term": "day 1 night 1 week 7 month 30 year 365",
    "length": "millimeter 0.001 centimeter 0.01 meter 1 kilometer 1000 inch 0.0254 foot 0.3048 yard 0.9144 "
    "mile 1609.344",
    "mass": "microgram 0.000001 milligram 0.001 gram 1 kilogram 1000 tonne 1000000 ounce 28.349523125 "
    "pound 453.59237 stone 6350.29318",
    "volume": "milliliter 1 liter 1000 gallon 3785.411784",
    "digital": "byte 1 kilobyte 1e3 megabyte 1e6 gigabyte 1e9 terabyte 1e12",
    "binary": "byte 1 kilobyte 1024 megabyte 1048576 gigabyte 1073741824 terabyte 1099511627776",
    "share": "percent 0.01 fraction 1",
}
_FAMILIES = [
    dict(zip(sizes.split()[::2], map(Decimal, sizes.split()[1::2]), strict=True)) for sizes in _SIZES.values()
]
_UNITS = {unit for family in _FAMILIES for unit in family} | {"celsius", "fahrenheit"}
_EVERYDAY = {
    "USD": "$ us$ dollar dollars buck bucks dólar dólares dollari 美元 ドル 달러 долларов",
    "EUR": "€ euro euros 欧元 ユーロ евро", "GBP": "£ quid", "JPY": "¥ ￥ yen 円 日元",
    "CNY": "yuan rmb 元 块", "INR": "₹ rs rs. rupee rupees रुपये", "KRW": "₩ 원", "BRL": "r$ reais",
    "CAD": "c$ ca$", "AUD": "a$ au$", "CHF": "franc francs franken", "MXN": "mx$ peso pesos",
    "RUB": "₽ руб рублей", "PLN": "zł złotych", "TRY": "₺ tl lira", "IDR": "rp rupiah", "ILS": "₪",
    "cent": "¢ cent cents pence centavos céntimos centimes centesimi", "percent": "% ％ ٪ pct",
    "millisecond": "ms", "second": "s secs", "minute": "mins", "hour": "h hrs", "night": "night nights",
    "microgram": "mcg ug", "stone": "stone",
    "pound": "lbs", "kilogram": "kilo kilos kgs", "kilometer": "kilometre kilometres kms",
    "meter": "metre metres", "liter": "litre litres", "kilobyte": "kib", "megabyte": "mib megs",
    "gigabyte": "gib gig gigs", "terabyte": "tib", "celsius": "°c ℃ celsius centigrade",
    "fahrenheit": "°f ℉ fahrenheit",
}  # fmt: skip


def conversions(number: Decimal, unit: str | None) -> list[tuple[Decimal, str]]:
    """The same quantity in the other units of its kind, unrounded. A currency's minor unit is "cent"."""
    if unit in currency_codes():
        return [(number * 10 ** get_currency_precision(unit), "cent")]
    if unit == "cent":
        return [(number / 100, "currency")]
    if unit == "celsius":
        return [(number * 9 / 5 + 32, "fahrenheit"), (number + Decimal("273.15"), "kelvin")]
    if unit == "fahrenheit":
        return [((number - 32) * 5 / 9, "celsius")]
    found = [
        (number * family[unit] / size, other)
        for family in _FAMILIES
        if unit in family
        for other, size in family.items()
        if other != unit
    ]
    # "Twenty pounds" may be money.
    return list(dict.fromkeys([*found, (number * 100, "cent")] if unit == "pound" else found))


@cache
def currency_codes() -> frozenset[str]:
    return frozenset(list_currencies())


def locale_for(language: str) -> Locale:
    """The CLDR data of the language, or of English when there is none."""
    return Locale(language if language.isalpha() and localedata.exists(language) else "en")


@lru_cache(maxsize=32)
def unit_words(language: str) -> dict[str, str]:
    """Lower-case spellings, in English and the language, to a unit's name or a currency's ISO code."""
    words = {"per cent": "percent", "degrees c": "celsius", "degrees f": "fahrenheit"}
    for locale in (locale_for("en"), locale_for(language)):
        for code, names in locale._data["currency_names_plural"].items():
            words.update((name.lower(), code) for name in names.values())
        for key, lengths in locale._data["unit_patterns"].items():
            if (unit := key.partition("-")[2]) in _UNITS:
                patterns = [*lengths.get("long", {}).values(), *lengths.get("short", {}).values()]
                words.update((p.replace("{0}", "").strip().lower(), unit) for p in patterns if "{0}" in p)
    words.update((word, unit) for unit, spellings in _EVERYDAY.items() for word in spellings.split())
    words.update((code.lower(), code) for code in _EVERYDAY if code.isupper() and code != "TRY")
    return {word: unit for word, unit in words.items() if word not in ("", "in", "a", "st", "stones")}
