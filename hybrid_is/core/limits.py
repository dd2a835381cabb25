"""How large a document may be. Past a limit it is refused before any work is spent on it."""

from hybrid_is.errors import LimitError

DOCUMENT_WORDS = 200_000  # without punctuation
DOCUMENT_TOKENS = 300_000  # with it
DOCUMENT_CHARACTERS = 100_000_000  # as stored, with all its columns and comments
SENTENCE_WORDS = 2_000
MENTION_WORDS = 2_000
WORD_CHARACTERS = 2_000  # between two blanks of plain text
TREE_DEPTH = 200


def check_document(words: int, line: int | None = None) -> None:
    """Refuse a document with too many words."""
    if words > DOCUMENT_WORDS:
        cause = f"the document has more than the limit of {DOCUMENT_WORDS:,} words; split it into shorter documents"
        raise LimitError(cause, line=line)


def check_tokens(tokens: int, line: int | None = None) -> None:
    """Refuse a document with too many words and punctuation marks together."""
    if tokens > DOCUMENT_TOKENS:
        cause = f"the document has more than the limit of {DOCUMENT_TOKENS:,} words and punctuation marks; split it"
        raise LimitError(cause, line=line)


def check_sentence(words: int, line: int | None = None) -> None:
    """Refuse a sentence with too many words."""
    if words > SENTENCE_WORDS:
        raise LimitError(f"the sentence has {words:,} words, and the limit is {SENTENCE_WORDS:,}", line=line)


def check_mention(words: int, line: int | None = None) -> None:
    """Refuse a mention with too many words."""
    if words > MENTION_WORDS:
        raise LimitError(f"the mention has {words:,} words, and the limit is {MENTION_WORDS:,}", line=line)


def check_depth(depth: int, line: int | None = None) -> None:
    """Refuse a tree with too many levels."""
    if depth > TREE_DEPTH:
        raise LimitError(f"the tree is deeper than the limit of {TREE_DEPTH} levels", line=line)


def check_word(characters: int, line: int | None = None) -> None:
    """Refuse text with too long a stretch without a blank."""
    if characters > WORD_CHARACTERS:
        cause = f"the text has {characters:,} characters without a blank, and the limit is {WORD_CHARACTERS:,}"
        raise LimitError(cause, line=line)
