"""The only code that touches the DOM."""
