"""The probability that parsing models rest on."""

TOPIC = "Probability"
