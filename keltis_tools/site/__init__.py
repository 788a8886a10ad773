"""Builds the static site from `web/`, `keltis_core` and the pinned npm packages, and serves it."""
