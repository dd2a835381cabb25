"""English lemmas from forms and Penn tags, for trees that come without them."""

import re
from functools import lru_cache

from hybrid_is.formats.to_ud.english_words import BE


def _table(text: str) -> dict[str, str]:
    """From entries such as `go:went:gone`."""
    return {form: lemma for lemma, *forms in (entry.split(":") for entry in text.split()) for form in forms}


_IRREGULAR = {
    "NNS": _table(
        "child:children person:people foot:feet tooth:teeth mouse:mice goose:geese life:lives wife:wives knife:knives "
        "leaf:leaves half:halves wolf:wolves shelf:shelves self:selves thief:thieves criterion:criteria "
        "phenomenon:phenomena analysis:analyses crisis:crises hypothesis:hypotheses thesis:theses index:indices "
        "series:series species:species means:means movie:movies cookie:cookies shoe:shoes bus:buses gas:gases"
    ),
    "VB": dict.fromkeys(BE, "be")
    | _table(
        "have:has:had:having:'ve:'d do:does:did:done go:goes:went:gone:gon say:said get:got:gotten make:made "
        "know:knew:known think:thought take:took:taken see:saw:seen come:came find:found give:gave:given tell:told "
        "become:became show:shown leave:left feel:felt bring:brought begin:began:begun keep:kept hold:held "
        "write:wrote:written:writing stand:stood hear:heard mean:meant meet:met run:ran pay:paid sit:sat "
        "speak:spoke:spoken lie:lay:lying:lied lead:led grow:grew:grown lose:lost fall:fell:fallen send:sent "
        "build:built understand:understood draw:drew:drawn break:broke:broken spend:spent rise:rose:risen "
        "drive:drove:driven buy:bought wear:wore:worn choose:chose:chosen seek:sought throw:threw:thrown catch:caught "
        "deal:dealt win:won forget:forgot:forgotten lay:laid sell:sold fight:fought teach:taught eat:ate:eaten "
        "sing:sang:sung strike:struck hang:hung shake:shook:shaken ride:rode:ridden feed:fed shoot:shot fly:flew:flown "
        "drink:drank:drunk sleep:slept hide:hid:hidden bear:bore:born:borne sink:sank:sunk shrink:shrank:shrunk "
        "slide:slid stick:stuck steal:stole:stolen wake:woke arise:arose:arisen blow:blew:blown die:died:dying "
        "use:used:using create:created:creating add:added:adding agree:agreed change:changed:changing "
        "focus:focused:focuses:focusing forgive:forgave:forgiven beat:beaten shine:shone withdraw:withdrew:withdrawn"
    ),
    "JJ": _table("good:better:best bad:worse:worst far:further:farther:furthest more:more most:most less:less"),
    "": _table(
        "a:an this:these that:those not:n't will:'ll:wo would:'d can:ca who:whom to:na:ta 's:' well:better:best"
    ),
}
# Plural endings, tried in turn; and the ends of stems that have lost an e, as in `mak-ing`.
_PLURAL = (("(?<=..)ies$", "y"), ("(ss|sh|ch|x|zz|[^o]o)es$", r"\1"), ("men$", "man"), ("(?<=[^s'])s$", ""))
_SILENT_E = re.compile(
    r"([cvu]|[^z]z|[^s]s|[dr]g|[aeiu]g|[ae]ng|[^aeiourlw]l|[^aeo]at|[^aeiou][aiou][dk]|[^aeiou][aiu][mr]|uar|dul|[^aeiou]in"
    r"|[^aeiou]ut|[^aeiou][ai]b|uir|uid|plet|mot|[cnlt]or(?<!itor)|^[^aeiou]*[aiouy][^aeiouwxy])$"
)


@lru_cache(maxsize=65536)
def lemma_of(form: str, tag: str, proposed: str = "") -> str:
    """The lemma in the conventions of English UD. A parser's proposal is taken for regular content words."""
    lower = form.lower().replace("’", "'")
    if tag in ("NNP", "NNPS"):
        return _singular(form) if tag == "NNPS" else form
    kind = "NNS" if tag == "NNS" else tag[:2] if tag[:2] in ("VB", "JJ", "NN") else ""
    if lower in _IRREGULAR.get(kind, ()) and (tag not in ("VB", "VBP") or lower in BE or lower[0] == "'"):
        return _IRREGULAR[kind][lower]
    if kind in ("NN", "NNS") and not form[1:].islower() and len(form) < 6:
        return form.removesuffix("s") if tag == "NNS" else form
    if proposed and kind and lower not in ("data", "media"):
        return proposed.lower()
    if tag in ("NNS", "VBZ"):
        return _singular(lower)
    if tag in ("VBD", "VBN", "VBG", "JJR", "JJS"):
        return _stem(lower)
    return lower


def _singular(form: str) -> str:
    for ending, replacement in _PLURAL:
        if re.search(ending, form):
            return re.sub(ending, replacement, form)
    return form


def _stem(form: str) -> str:
    """A verb or adjective without its ending, with the spelling changes undone."""
    match = re.fullmatch(r"(.*[aeiouy].*?)(ed|ing|er|est)", form) if len(form) < 40 else None
    if match is None or form.endswith("eed"):
        return form
    stem = match[1]
    if stem.endswith("i") and match[2] != "ing":
        return stem[:-1] + "y"
    if re.search(r"([bdgmnprt])\1$", stem):
        return stem[:-1]
    return stem + "e" if _SILENT_E.search(stem) else stem
