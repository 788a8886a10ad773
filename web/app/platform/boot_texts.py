"""What the boot script says before Python runs, or when it cannot. The build puts these into the page."""

from app.platform.i18n import N_, _

TEXTS = {
    "description": N_(
        "Play Reiner Knizia's five Keltis games against the computer or with friends, online or offline."
    ),
    "downloading": N_("Loading the game…"),
    "starting": N_("Setting up the game…"),
    "retry": N_("Try again"),
    "details": N_("Technical details"),
    "no_script": N_("Keltis needs JavaScript. Turn it on for this page, then reload."),
    "no_webassembly": N_(
        "Keltis needs WebAssembly, which this browser lacks or has turned off. "
        "Allow it for this page, or use a current Firefox, Chrome or Safari."
    ),
    "old_browser": N_(
        "This browser is too old for Keltis. Update it, or use a current Firefox, Chrome or Safari."
    ),
    "download_failed": N_("Part of the game could not be downloaded. Check your connection, then try again."),
    "start_failed": N_("The game could not start in this browser. Your saved games are untouched."),
    "crashed": N_("Keltis has stopped because of an error. Your game is saved: try again to carry on."),
}


def translated() -> dict[str, str]:
    return {name: _(text) for name, text in TEXTS.items()}
