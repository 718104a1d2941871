"""From YAML to typed sheets, with every fault placed in its file."""
