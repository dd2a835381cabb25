"""From scores and rules to the cheapest labelling."""
