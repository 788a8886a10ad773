"""Time, traffic and local storage of opening a club of 24, after few and after many past seasons.

python -m benchmarks.clubs [--past N ...] [--runs N]

Every season is a full one of 552 games. The relay is on loopback, and the cryptography is the page's own.
"""

import argparse
import statistics
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from e2e import friends
from e2e.harness import SCREENS, Host, chromium_options, go, run_python, visit
from keltis_tools.site.build import build_site

MEMBERS = 24
# Runs in the page. It signs all that the members of such a club have written.
CLUB = """
import asyncio, json, os, time
from app.browser.relays import BrowserNetwork
from app.play.channel import events
from app.play.channel.channel import VERSION
from app.play.channel.secret import Secret
from app.play.club import fixtures, sheets
from app.play.club.cards import MemberCard, Moment
from app.play.club.charter import Charter, Door
from app.play.club.link import ClubLink
from app.play.club.memberships import Membership
from app.play.online.clock import DAY
from app.play.online.talk import Remark
from app.play.person.identity import Identity
from app.play.person.profile import PlayerProfile
network, loaded = BrowserNetwork(asyncio.ensure_future), asyncio.Future()
network.load(loaded.set_result)
await loaded
secret, door, now, signed = Secret.new(), Secret.new(), int(time.time()), []
private = {network.public_key(key): key for key in (os.urandom(32).hex() for _ in range(MEMBERS))}
founder, *_, last = private

def write(channel, key, content):
    data = {"keltis": VERSION, "from": key[:16], "device": "0" * 8, "count": 1} | content.to_json()
    text = json.dumps(data, separators=(",", ":"))
    draft = events.draft(channel.topic, now - 60 - len(signed), text, channel.topic[:16])
    signed.append(network.seal(draft, channel.key, private[key]))

write(secret, founder, Charter(founder, 0, now, Door.to(door.text, now, network, private[founder], ())))
for index, key in enumerate(private):
    remarks = tuple(Remark(now - n, "Shall we play our game tonight, after dinner?") for n in range(5))
    person = now, Identity(Secret.new()).credential(network, key)
    profile = PlayerProfile(f"Member {index}", None, now)
    write(door, key, MemberCard(Moment(1, index), None, profile, person, PAST + 1, remarks))
for number in range(1, PAST + 2):
    began = now - (PAST + 1 - number) * 28 * DAY - DAY
    terms = sheets.SeasonTerms("base", "base-box", DAY, 2, began, began + 28 * DAY)
    everybody = fixtures.fixtures_of(terms, tuple(private))
    for key in private:
        own = {each.id: (int(each.guest < each.host),) for each in everybody if key in each.players}
        stages = dict.fromkeys(own, sheets.FixtureStage(sheets.ENDED, began))
        results = frozenset((name, sheets.FixtureEnding("points", own[name], (41, 28))) for name in own)
        links = dict.fromkeys(list(own)[: sheets.MAX_LINKS], "klt1-" + "x" * 400)
        sheet = sheets.Sheet(frozenset([terms]), stages, results, links)
        write(secret.beside(f"season {number}"), key, sheet)
link = ClubLink(secret.text, founder, door.text, tuple(network.relays))
result = link.id, Membership(link, private[last], at=now)._asdict(), signed
"""
# A socket for each event, as the relay limits the rate of one.
PUBLISH = """async ([url, events]) => {
  for (const event of events) {
    const socket = new WebSocket(url);
    socket.onopen = () => socket.send(JSON.stringify(["EVENT", event]));
    const answer = await new Promise((resolve) => socket.onmessage = ({ data }) => resolve(JSON.parse(data)));
    socket.close();
    if (!answer[2]) throw new Error(answer[3]);
  }
}"""
COUNT_BYTES = """
window.traffic = { bytes: 0, at: performance.now() };
const count = (text) => Object.assign(traffic, { bytes: traffic.bytes + text.length, at: performance.now() });
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); this.addEventListener("message", ({ data }) => count(data)); }
  send(text) { count(text); super.send(text); }
};
"""
IS_SHOWN = f"""() => [...document.querySelectorAll("[data-standing]")]
  .reduce((sum, row) => sum + Number(row.dataset.standing), 0) === {2 * MEMBERS * (MEMBERS - 1)}"""
IS_QUIET = "traffic.bytes > 0 && performance.now() - traffic.at > 3000"


class Opening(NamedTuple):
    seconds: float  # of work on the main thread, which a busy machine does not stretch
    traffic: float  # kB
    stored: float


def open_page(page: Page, address: str, is_done: list[str]) -> Opening:
    """From loading the page until nothing more comes."""
    page.goto("./licences.txt")  # of the same site, so that the page stays in this process
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    visit(page, address)
    for condition in is_done:
        page.wait_for_function(condition, polling=250)
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    stored = page.evaluate("Object.entries(localStorage).flat().join('').length")
    session.detach()
    return Opening(metrics["ThreadTime"], page.evaluate("traffic.bytes") / 1000, stored / 1000)


def middle(openings: list[Opening]) -> Opening:
    return Opening(*map(statistics.median, zip(*openings, strict=True)))


def measure(browser: Browser, site: str, relay: str, past: int, runs: int) -> dict[str, Opening]:
    with browser.new_context(base_url=site, service_workers="block", **SCREENS["phone"]) as context:
        context.set_default_timeout(300_000)
        context.add_init_script(COUNT_BYTES)
        page = visit(context.new_page())
        club_id, membership, events = run_python(page, f"MEMBERS, PAST = {MEMBERS}, {past}\n{CLUB}")
        page.evaluate(PUBLISH, [relay, events])
        found = {"start screen, in no club": middle([open_page(page, "", []) for _ in range(runs)])}
        entries = {f"club:{club_id}": membership, "online": {}}
        page.evaluate(
            "all => Object.entries(all).forEach(([key, value]) => "
            "localStorage[`keltis:/:${key}`] = JSON.stringify(value))",
            entries,
        )
        address = f"#/club/{club_id}"
        found["club, on a new device"] = open_page(page, address, [IS_SHOWN, IS_QUIET])
        for number in range(1, past + 1):  # so that the device holds them all
            go(page, f"{address}/season/{number}")
            page.wait_for_selector(f"h2:has-text('Season {number} ')")
            page.wait_for_function(IS_SHOWN)
        page.wait_for_function(IS_QUIET)
        found["club, again"] = middle([open_page(page, address, [IS_SHOWN, IS_QUIET]) for _ in range(runs)])
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--past", type=int, nargs="+", default=[0, 12])
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    relay = friends.Relay()
    host = Host(build_site(relays=[relay.url]))
    try:
        with sync_playwright() as playwright, playwright.chromium.launch(**chromium_options()) as browser:
            print("past seasons | page | main thread, s | traffic, kB | local storage, kB")
            for past in arguments.past:
                for name, each in measure(browser, host.url, relay.url, past, arguments.runs).items():
                    print(
                        f"{past} | {name} | {each.seconds:.2f} | {each.traffic:.0f} | {each.stored:.0f}",
                        flush=True,
                    )
    finally:
        host.stop()
        relay.kill()


if __name__ == "__main__":
    main()
