"""What a model of format 1 does not say of itself, since all such models were alike."""

from typing import Any

from hybrid_is.resources import DATA

PAIRS = """
mentions_between nearness sentences_between same_sentence one_sentence_back two_sentences_back words_between
same_paragraph inside_candidate same_start adjacent same_head nearest_with_same_head same_words nearest_with_same_words
same_content nearest_with_same_content same_name same_modifier same_determiner same_first_word same_last_word same_stem
its_words_in_candidate candidates_words_in_it both_have_words its_names_in_candidate candidates_names_in_it
both_have_names its_numbers_in_candidate candidates_numbers_in_it both_have_numbers its_head_in_candidate
candidates_head_in_it same_initials similar_head most_similar_head similar_meaning most_similar_meaning
candidates_head_is_frequent candidates_head_recurs_since synonyms sibling_nouns a_kind_of_candidate
candidate_is_a_kind_of_it a_part_of_candidate candidate_is_a_part_of_it same_number other_number same_gender
other_gender same_person other_person same_semantic_class other_semantic_class same_possessor other_possessor
nearest_that_agrees_in_gender nearest_subject_that_agrees_in_gender same_pronoun nearest_with_same_pronoun same_speaker
nearest_with_same_pronoun_and_speaker same_quoting said_to_candidates_speaker candidate_said_to_its_speaker
same_addressee apposed_to predicated_of coargument directly_inside_candidate one_head_word depends_on_candidate
candidate_depends_on_it one_governor governor_depends_on_candidate candidate_commands_it nearest_that_commands_it
same_relation same_governor same_preposition same_word_before
"""
ISNOTES = DATA / "models" / "format-1" / "isnotes"  # the scheme of that name as it was, with GUM's conventions
READING = {"first_layer": 4, "last_layer": 10, "window": 510, "context": 150}
KNOWN_ENCODERS = {  # those of the shipped models
    "FacebookAI/roberta-base": {
        "revision": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        "fingerprint": "a4d89d195a7c05c24a6e5844d91c5cf7",
    },
    "FacebookAI/xlm-roberta-base": {
        "revision": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        "fingerprint": "a5b88c547a39a25017fdfb9a270073da",
    },
}


def migrated(card: dict[str, Any]) -> dict[str, Any]:
    """The description as format 2 has it. The arrays need no change."""
    name = card["encoder"]
    return card | {
        "vocabulary": card["vocabulary"] | {"pairs": PAIRS.split()},
        "encoder": name and {"name": name, **READING, **KNOWN_ENCODERS.get(name, {})},
        "scheme": ISNOTES if card["scheme"] == "isnotes" else card["scheme"],
        "calibrations": dict.fromkeys(("asp", "ica", "local"), "calibration"),
    }
