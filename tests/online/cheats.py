"""Changed programs. Each takes a device before it joins, and makes it dishonest in one way."""

from app.play.online.messages import OPEN, GivenKey


def _rewriting(channel, change):
    write = channel.write
    channel.write = lambda data: write(change(data))


def _in_deal(change):
    def prepare(device):
        _rewriting(device.table.deals, lambda data: change(data) if data["what"] in ("cut", "lock") else data)

    return prepare


def _with_points(change):
    return _in_deal(lambda data: data | {"points": change(list(data["points"]))})


changes_a_card = _with_points(lambda points: [*points[:40], "1".zfill(64), *points[41:]])
doubles_a_card = _with_points(lambda points: [*points[:-1], points[0]])
swaps_two_places = _with_points(lambda points: [*points[:-2], points[-1], points[-2]])
sends_no_points = _with_points(lambda points: ["f" * 64] * len(points))
seals_a_wrong_seed = _in_deal(lambda data: data | {"sealed": ["00" for _text in data["sealed"]]})
gives_wrong_first_keys = _in_deal(
    lambda data: data | {"given": [[*each[:2], "0" * 32] for each in data["given"]]}
)


def plants_cards(device):
    """It leaves the deck in an order of its own choice."""
    _rewriting(
        device.table.deals,
        lambda data: data | {"points": sorted(data["points"])} if data["what"] == "offer" else data,
    )


def gives_wrong_keys(device):
    def change(data):
        return data | {
            "given": [list(GivenKey(*each)._replace(key="0" * 32)) for each in data.get("given", [])]
        }

    _rewriting(device.channel, change)
    _stay_quiet_after(device)


def withholds_its_secret(device):
    _rewriting(device.channel, lambda data: {k: v for k, v in data.items() if k not in ("secret", "seeds")})
    _stay_quiet_after(device)


def withholds_keys(device):
    _rewriting(device.channel, lambda data: {name: value for name, value in data.items() if name != "given"})
    _stay_quiet_after(device)


def _stay_quiet_after(device):
    """It does not keep trying to say what it has changed."""
    write, last = device.channel.write, []

    def once(data):
        said = {name: value for name, value in data.items() if name not in ("since", "given")}
        if [said] != last:
            last[:] = [said]
            write(data)

    device.channel.write = once


def complains(device):
    device.game.dealing.has_seen_fault = True
    device.table.refresh()


def says_a_seat_is_free(device):
    _rewriting(device.channel, lambda data: data | {"keys": [OPEN]})


def publishes(channel, data, slot="0" * 16):
    """Sign anything, in any slot, and keep no copy."""
    event = channel._seal(channel._envelope() | {"count": 1000} | data, slot)
    for relay in channel.network.world.relays.values():
        relay.store(event)


def pads(device, characters):
    _rewriting(device.channel, lambda data: data | {"padding": "x" * characters})
