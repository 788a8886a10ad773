"""A channel is a secret, the keys that may write, and signed entries that merge in any order.

Every member stores the entries, and gives a relay back what it has forgotten. Nothing here knows what they
mean. The `pool` has one connection a relay, for all channels. docs/protocol.md has the formats.
"""
