"""The page of `solve` and `review`: documents with their mentions, links and explanations."""

import json
from collections.abc import Iterable

from hybrid_is.core.wording import counted
from hybrid_is.report.html.markup import Html, asset, element, filled, whole_page
from hybrid_is.report.html.views import View


def page(views: Iterable[View], *, title: str | None = None, editing: Html | None = None) -> str:
    """One page for the views of any number of documents. It shows one at a time.

    `editing` is a script that adds to the page. The views then need only their ids, since it fetches the rest.
    """
    views = list(views)
    articles = [
        element("article", element("h1", each["id"]), Html(each.get("html", "")), hidden="" if place else None)
        for place, each in enumerate(views)
    ]
    data = [{name: value for name, value in each.items() if name != "html"} for each in views]
    body = filled(
        "documents.html",
        articles=Html("\n".join(articles)),
        data=Html(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")),
        script=Html(asset("explanation.js", "documents.js") + (editing or "") + "\nstart();"),
    )
    name = views[0]["id"] if len(views) == 1 else counted(len(views), "document")
    return whole_page(title or f"Information status: {name}", "documents.css", body)
