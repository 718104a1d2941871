"""Questions and conclusions, and grammars and trees as a page prints them."""
