"""The player's own boards, and the editor's drafts."""
