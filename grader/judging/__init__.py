"""From a key and an answer to a verdict, whatever the kind of answer."""
