"""From a document to its labelling, and the questions that can be put to the result."""
