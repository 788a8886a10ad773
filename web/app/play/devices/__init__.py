"""One player's paired devices. They share an identity, and keep their libraries alike through one channel."""
