"""The n-gram model that five kinds share: its inputs, steps, mistakes and draws."""
