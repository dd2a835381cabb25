"""Brackets and quotation marks at the edges of a phrase."""

from hybrid_is.core.document import Document, Span

CLOSERS = {"(": ")", "[": "]", "«": "»", "“": "”", "‘": "’", '"': '"', "'": "'"}
OPENERS = {closer: opener for opener, closer in CLOSERS.items()}
MARKS = CLOSERS.keys() | OPENERS.keys()


def balanced(document: Document, start: int, end: int) -> Span:
    """The span, with the brackets or quotation marks beside it whose partners lie inside it."""
    words = document.words
    marks = [word.form for word in words[start:end] if word.upos == "PUNCT"] if end - start > 1 else []
    sentence = document.sentences[words[start].sentence]
    for opener in dict.fromkeys(OPENERS.get(mark, mark) for mark in reversed(marks) if mark in MARKS):
        closer = CLOSERS[opener]
        unclosed = marks.count(opener) % 2 if opener == closer else marks.count(opener) - marks.count(closer)
        following = [word.form for word in words[end : min(end + 2, sentence.end)]]
        if unclosed > 0 and (following[:1] == [closer] or following in ([",", closer], [".", closer])):
            end += following.index(closer) + 1
        elif unclosed and start > sentence.start and words[start - 1].form == opener:
            start -= 1
    return start, end
