"""Quiet sounds, made of a few sine notes each."""

from functools import cache
from typing import Any

import js

VOLUME = 0.07
NOTE_GAP = 0.07
NOTE_LENGTH = 0.22
TOO_LATE_MS = 400  # after this, a sound no longer belongs to what was seen
TUNES = {  # in hertz
    "card": (294,),
    "walk": (392,),
    "roll": (220, 262, 233),
    "gain": (659, 880),
    "end": (392, 494, 587, 784),
}


@cache
def _audio() -> Any:
    return js.AudioContext.new() if hasattr(js, "AudioContext") else None


def play(name: str) -> None:
    """Now or never: while a browser holds sound back, its clock stands and notes would pile up."""
    if not (audio := _audio()):
        return
    asked = js.performance.now()

    def play_if_in_time(_result: object) -> None:
        if audio.state == "running" and js.performance.now() - asked < TOO_LATE_MS:
            _play_notes(audio, name)

    if audio.state == "running":
        _play_notes(audio, name)
    else:
        js.Promise.allSettled(js.Array.of(audio.resume())).then(play_if_in_time)


def _play_notes(audio: Any, name: str) -> None:
    for place, pitch in enumerate(TUNES[name]):
        start = audio.currentTime + place * NOTE_GAP
        tone, loudness = audio.createOscillator(), audio.createGain()
        tone.frequency.value = pitch
        loudness.gain.setValueAtTime(VOLUME, start)
        loudness.gain.exponentialRampToValueAtTime(0.001, start + NOTE_LENGTH)
        tone.connect(loudness).connect(audio.destination)
        tone.start(start)
        tone.stop(start + NOTE_LENGTH)
