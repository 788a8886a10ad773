// The part of nostr-tools that a table with distant friends needs. The build bundles it, and the page
// loads it when such a table is first made or joined. Events cross to Python as JSON text, keys as hex.

import { AbstractRelay } from "nostr-tools/abstract-relay";
import { decrypt, encrypt } from "nostr-tools/nip44";
import { finalizeEvent, getPublicKey, verifyEvent } from "nostr-tools/pure";
import { hexToBytes } from "nostr-tools/utils";

export * from "./curve.js";

const NEVER_MS = 2 ** 30; // Python keeps the time limits.

export function publicKey(privateKey) {
  return getPublicKey(hexToBytes(privateKey));
}

/** The event with its content encrypted and signed. */
export function seal(draft, channelKey, privateKey) {
  const event = JSON.parse(draft);
  event.content = encrypt(event.content, hexToBytes(channelKey));
  return JSON.stringify(finalizeEvent(event, hexToBytes(privateKey)));
}

/** An event's plain content; "" unless it decrypts and its signature holds. */
export function unseal(text, channelKey) {
  try {
    const event = JSON.parse(text);
    const content = decrypt(event.content, hexToBytes(channelKey));
    return verifyEvent(event) ? content : "";
  } catch {
    return "";
  }
}

/** A socket to one relay. `tell(what, ...texts)` names a method of `Listener`, until the socket is closed. */
export function connect(url, tell) {
  let listening = true;
  const subscriptions = new Map();
  const say = (what, ...texts) => listening && tell(what, ...texts.map(String));
  // Signatures are checked in `unseal`, and so only for events that are new.
  const relay = new AbstractRelay("wss://unset.invalid", { verifyEvent: () => true });
  relay.url = url; // So an address that the browser refuses fails like any other, in `connect`.
  relay.publishTimeout = NEVER_MS;
  // The library would send only after the page has been drawn.
  relay.send = async (text) => relay.ws?.readyState === WebSocket.OPEN && relay.ws.send(text);
  relay.onclose = () => say("closed");
  relay.connect().then(() => say("opened"), () => say("closed"));

  return {
    subscribe(name, filters) {
      const subscription = relay.subscribe(JSON.parse(filters), {
        eoseTimeout: NEVER_MS,
        onevent: (event) => say("event", name, JSON.stringify(event)),
        oneose: () => say("caught_up", name),
        onclose: (reason) => subscriptions.delete(name) && (relay.connected ? say("ended", name, reason) : say("closed")),
      });
      subscriptions.set(name, subscription);
    },
    unsubscribe(name) {
      const subscription = subscriptions.get(name);
      subscriptions.delete(name);
      subscription?.close();
    },
    publish(text) {
      const event = JSON.parse(text);
      const refused = (error) => (relay.connected ? say("answered", event.id, error.message || "error") : say("closed"));
      relay.publish(event).then(() => say("answered", event.id, ""), refused);
    },
    close() {
      listening = false;
      relay.close();
    },
  };
}
