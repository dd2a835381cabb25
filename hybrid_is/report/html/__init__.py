"""Self-contained web pages, and fragments for notebooks. Styles, script and templates are the files beside this one."""

from hybrid_is.report.html.documents import page
from hybrid_is.report.html.views import view

__all__ = ["page", "view"]
