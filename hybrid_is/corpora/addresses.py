"""The public sources of the corpora, each at the commit whose digests we know."""

GUM = "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316"
GUMBRIDGE = "https://raw.githubusercontent.com/lauren-lizzy-levine/gumbridge/bfe271bcb554aaa924c697779f2735dc16151554"
GAP = "https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80"
