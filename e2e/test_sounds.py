"""Sounds in a browser that holds them back until the first tap."""

from e2e.harness import run_python

# An audio context that stays suspended until `allow()`, notes each pitch, and a clock that the test sets.
HELD_BACK = """() => {
  const allowed = Promise.withResolvers();
  window.held = { pitches: [], now: 0, allow: allowed.resolve };
  held.audio = new (class extends AudioContext {
    state = "suspended";
    resume = () => allowed.promise.then(() => { this.state = "running" });
    createOscillator() {
      const tone = super.createOscillator();
      return Object.assign(tone, { start: () => held.pitches.push(tone.frequency.value), stop() {} });
    }
  })();
  performance.now = () => held.now;
}"""
PLAY = """
import js
from app.browser import sounds
real_audio, sounds._audio = sounds._audio, lambda: js.held.audio
try:
    sounds.play("roll"), sounds.play("gain")
    js.held.now += 5000
    js.held.allow()
    sounds.play("card")
    await js.Promise.new(lambda done, _fail: js.setTimeout(done))
    sounds.play("walk")
finally:
    sounds._audio = real_audio
    js.Reflect.deleteProperty(js.performance, "now")
result = [list(js.held.pitches), sounds.TUNES["card"] + sounds.TUNES["walk"]]
"""


def test_sounds_held_back_before_the_first_tap_are_dropped(running):
    phone = running("phone")
    phone.evaluate(HELD_BACK)
    heard, since_the_tap = run_python(phone, PLAY)
    assert heard == since_the_tap
