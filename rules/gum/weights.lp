% Starting values, which `hybrid-is train --scheme gum` fits.
weight(recent_is_active, 50).
weight(active_is_recent, 50).
weight(given_has_antecedent, 50).
