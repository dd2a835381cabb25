"""Small documents for tests, written by hand."""

from hybrid_is.core.document import Document, Sentence, Word, mentions_at


def document(*sentences, speakers=()):
    """Words are `form/UPOS/head/deprel[/Feature=Value|...[/lemma]]`, heads count from 1, and [ ] mark mentions."""
    words, bounds, spans, opened = [], [], [], []
    for number, sentence in enumerate(sentences):
        start = len(words)
        for token in sentence.split():
            opened += [len(words)] * (len(token) - len(token.lstrip("[")))
            form, upos, head, deprel, feats, lemma = [*token.strip("[]").split("/"), "", ""][:6]
            features = dict(item.split("=") for item in feats.split("|") if item)
            position = start + int(head) - 1 if int(head) else -1
            words.append(Word(form, lemma or form.lower(), upos, "_", features, position, deprel, number))
            spans += [(opened.pop(), len(words)) for _ in range(len(token) - len(token.rstrip("]")))]
        bounds.append(Sentence(start, len(words), speaker=speakers[number] if speakers else ""))
    return Document("test", tuple(words), tuple(bounds), mentions_at(words, spans))
