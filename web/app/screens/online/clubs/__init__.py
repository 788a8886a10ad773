"""The screens of clubs."""
