"""The page, in Python. Everything outside `app.browser` also runs in CPython."""
