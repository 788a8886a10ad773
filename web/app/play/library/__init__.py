"""All games together: their list, statistics, export and import."""
