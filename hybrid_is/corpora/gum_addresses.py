"""The public sources of gum-is, at the commits that data/corpora/gum-is.sha256 describes."""

GUM = "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316"
GUMBRIDGE = "https://raw.githubusercontent.com/lauren-lizzy-levine/gumbridge/bfe271bcb554aaa924c697779f2735dc16151554"
