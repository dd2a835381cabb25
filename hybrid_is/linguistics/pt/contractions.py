"""Portuguese contractions of a preposition and the word after it, such as `pelas` for `por as`."""

ARTICLES = ("o", "a", "os", "as")
_AQUELE = ("aquele", "aquela", "aqueles", "aquelas", "aquilo")
_PRONOUNS = (
    *("ele", "ela", "eles", "elas", "este", "esta", "estes", "estas", "isto", "esse", "essa", "esses", "essas", "isso"),
    *("um", "uma", "uns", "umas", "outro", "outra", "outros", "outras", *_AQUELE),
)

CONTRACTED = {
    **{("de", word): f"d{word}" for word in (*ARTICLES, *_PRONOUNS, "aqui", "aí", "ali")},
    **{("em", word): f"n{word}" for word in (*ARTICLES, *_PRONOUNS)},
    **{("por", word): f"pel{word}" for word in ARTICLES},
    **{("a", word): f"à{word[1:]}" if word[0] == "a" else f"a{word}" for word in (*ARTICLES, *_AQUELE)},
}
PARTS = {contraction: parts for parts, contraction in CONTRACTED.items()}
