"""The screen of a game against bots, at one device or by links, with its dialogs."""
