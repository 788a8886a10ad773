"""What a member's changed program can say."""

from app.play.club.sheets import ENDED, FixtureEnding, FixtureStage, Sheet
from app.play.online.clock import DAY
from tests.online.cheats import publishes


def keeps_silent(member):
    """Its device signs no result, now or after a restart."""

    def prepare(club):
        opening = club.season

        def season(number):
            (found := opening(number))._own_game = lambda _match: Sheet()
            return found

        club.season = season
        for number in list(club.seasons):
            season(number)

    member.prepare = prepare
    prepare(member.club)


def reports(member, match, winner, how="points"):
    seat, season = match.fixture.players.index(winner.me), member.season
    ending = FixtureEnding(how, (seat,), (50 * (1 - seat), 50 * seat))
    stages = {match.fixture.id: FixtureStage(ENDED, int(member.world.now))}
    season._say(season.own.merged(Sheet(stages=stages, results=frozenset([(match.fixture.id, ending)]))))


def overwrites(channel):
    """All its entries on the relays."""
    for relay in channel.network.world.relays.values():
        for (key, slot), event in list(relay.events.items()):
            if key == channel.me and event["tags"][-1][1] == channel.secret.topic:
                publishes(channel, {}, slot)


def begins_a_rival_season(member):
    terms = member.club.league.terms
    rival = terms._replace(game="dice", board="dice", began=terms.began - DAY)
    publishes(member.season.channel, Sheet(frozenset([rival])).to_json(), "1" * 16)


def skips_seasons(member):
    member.club.register.write_card(member.club.register.own._replace(season=900))


def usurps(member):
    register = member.club.register
    roll = tuple(each._replace(gone=member.club.now, is_removed=True) for each in register.present[:3])
    for term in (0, 1):
        charter = register.charter._replace(term=term, at=member.world.now, name="Mine", roll=roll)
        publishes(register.charters, charter.to_json(), f"{term:016}")


def floods(member):
    card, terms = member.club.register.own, member.club.league.terms
    for number in range(12):
        stages = {f"{number:012}": FixtureStage(ENDED, 1)}
        publishes(member.season.channel, Sheet(frozenset([terms]), stages).to_json(), f"{number + 16:016}")
        flooding = card._replace(befriended=frozenset([f"{number:016}"]))
        publishes(member.club.register.channel, flooding.to_json(), f"{number + 16:016}")


JUNK = (
    None,
    True,
    -1,
    1e308,
    10**30,
    "x" * 50,
    "\ud800",
    [],
    [[]],
    [None] * 7,
    {},
    {"a": []},
    [[1, 2, 3]] * 3,
)


def writes_junk(member):
    """A sound card and a sound sheet, each with one value replaced."""
    register, chance = member.club.register, member.chance
    for channel, sound in ((register.channel, register.own), (member.season.channel, member.season.own)):
        data = sound.to_json()
        publishes(channel, data | {chance.choice(sorted(data)): chance.choice(JUNK)}, "2" * 16)
