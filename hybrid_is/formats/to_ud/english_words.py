"""The English words that converting a tree depends on."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


BE = _set("be am is are was were been being 's 're 'm ai s")
GET = _set("get gets got gotten getting")
AUXILIARIES = BE | GET | _set("have has had having 've 'd do does did")
REPORTING = _set("say says said tell tells told ask asks asked add adds added write writes wrote explained replied")
ADDRESSING = _set("tell ask remind allow teach convince persuade urge warn inform advise assure encourage permit")
SUBORDINATORS = _set(
    "after although as because before cause cuz even if in just once since so though till unless until when whenever "
    "whereas while whilst"
)
QUANTIFIERS = _set("many much most more few several less least other half")
PLACES = _set("here there where how why out up down back over off in on away around home so")
MONTHS = _set(
    "january february march april may june july august september october november december "
    "jan. feb. mar. apr. aug. sep. sept. oct. nov. dec."
)
DAYS = _set("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight")
PERIODS = DAYS | MONTHS | _set("day week weekend month quarter year time morning afternoon evening night summer winter")
TITLES = _set(
    "mr mr. mrs mrs. ms ms. miss dr dr. doctor prof. professor sir lord lady king queen prince princess emperor pope "
    "president minister senator sen. rep. governor gov. mayor judge justice secretary chairman director general gen. "
    "captain colonel admiral bishop father mother uncle aunt saint st. rev. chancellor ambassador officer"
)
# Common words that make a name a compound, such as `Hyde Park` or `New York`.
NAME_NOUNS = _set(
    "academy act agency airlines airport america army arts assembly association avenue award bank bay beach board "
    "book boulevard bridge building bureau canal castle cathedral center centre channel church city club co. coast "
    "college commission committee company conference congress convention corp. corporation council county court creek "
    "cup day department district east empire energy fair festival force forest fort foundation front fund gallery "
    "garden gate government group hall harbor health highway hill history hospital hotel house inc. institute island "
    "jersey journal kingdom lake law league library ltd. market media ministry mosque mount mountain movement museum "
    "music navy network news north ocean office organization palace park party peninsula police press prize program "
    "project province public railway region republic research revolution river road school science sea security "
    "senate service show society south square stadium state station street studio study system team temple theater "
    "theatre times tower town union university valley village war west world york zealand"
)
NAME_ADJECTIVES = _set(
    "african american asian british catholic central christian civil democratic eastern european federal french "
    "german global grand great high holy human indian international islamic little medical middle modern national "
    "natural new northern old political roman royal social southern supreme united western"
)
FIXED = {  # expressions that work as one function word, by their first word
    **{first: [["to"]] for first in ("according", "due", "prior")},
    **{first: [["of"]] for first in ("because", "instead", "out")},
    **{"as": [["well", "as"], ["well"], ["if"], ["of"], ["to"]], "such": [["as"]], "rather": [["than"]]},
    **{"of": [["course"]], "so": [["that"]], "in": [["order"]], "each": [["other"]], "one": [["another"]]},
}
