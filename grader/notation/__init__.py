"""From what people type to expressions. Nothing here ever sees a key."""
