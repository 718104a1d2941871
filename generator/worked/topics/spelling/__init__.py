"""Words and spelling."""

TOPIC = "Words and spelling"
