"""Building HTML so that users' text stays text."""

from html import escape
from importlib.resources import files
from string import Template

from hybrid_is.report.messages import printable


class Html(str):
    """Text that is markup already."""


def element(name: str, *children: str, **attributes: object) -> Html:
    """Children that are not Html are escaped. An attribute `data_x` is written `data-x`, and `class_` `class`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(printable(str(value)))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{name}{written}>{joined(*children)}</{name}>")


def joined(*children: str) -> Html:
    return Html("".join(child if isinstance(child, Html) else escape(printable(child)) for child in children))


def asset(*names: str) -> Html:
    """The text of styles, scripts or templates of this package."""
    return Html("".join(files("hybrid_is.report.html").joinpath(name).read_text("utf-8") for name in names))


def filled(template: str, **slots: str) -> Html:
    return Html(Template(asset(template)).substitute({name: joined(slot) for name, slot in slots.items()}))


def whole_page(title: str, style: str, *body: str) -> str:
    return filled("page.html", title=title, style=asset("base.css", style), body=joined(*body))


def in_notebook(style: str, *body: str) -> str:
    """Every style applies under the class `hybrid-is` only, so the notebook around it is left alone."""
    return joined(element("style", asset("base.css", style)), element("div", *body, class_="hybrid-is notebook"))
