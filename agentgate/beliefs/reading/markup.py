"""A source without the markup that a help centre or an export leaves in it."""

import html
import re

_ATTRIBUTES = r"(?:\s[^<>]{0,500})?/?>"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (rf"<h([1-6]){_ATTRIBUTES}", lambda tag: f"\n{'#' * int(tag[1])} "),
        (rf"</t[dh]>\s{{0,200}}<t[dh]{_ATTRIBUTES}", lambda _: " | "),
        (rf"</tr>\s{{0,200}}<tr{_ATTRIBUTES}\s{{0,200}}|<br ?/?>", lambda _: "\n"),
        (rf"</?(?:p|div|li|ul|ol|h[1-6]|table|section|article){_ATTRIBUTES}", lambda _: "\n\n"),
        (
            rf"</?(?:a|b|i|u|em|strong|span|code|img|t[dhr]|thead|tbody){_ATTRIBUTES}|\x1b\[[\d;]*m",
            lambda _: "",
        ),
        (r"\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)", lambda link: link[1]),
        (r"&(?:[a-z]{2,8}|#\d{1,6}|#x[\da-f]{1,5});", lambda entity: html.unescape(entity[0])),
    )
]


def without_markup(text: str) -> str:
    """HTML headings and tables become Markdown's. Only known tags go, so ``<name>`` and ``a < b`` stay."""
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return text
