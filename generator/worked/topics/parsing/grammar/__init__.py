"""What the kinds with a grammar share: its inputs, wording, conversion and draws."""
