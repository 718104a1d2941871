"""The neutral document that kinds write and renderers print."""
