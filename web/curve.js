// The arithmetic of deals and of people's keys, all of it noble's: `Curve` in app/platform/network.py.
// Lists cross as JSON text.

import { schnorr, secp256k1 } from "@noble/curves/secp256k1.js";
import { bytesToNumberBE } from "@noble/curves/utils.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";

const { Point } = secp256k1;
const { Fn, Fp } = Point;
const SLICE_MS = 6; // of work, after which the page has its turn

// A point and its mirror image have the same x, and so have their multiples. So x is enough.
const pointAt = (x) => Point.fromHex(`02${x}`);
const xOf = (point) => bytesToHex(Fp.toBytes(point.x));
const numberOf = (key) => Fn.create(bytesToNumberBE(sha256(utf8ToBytes(key))));
const productOf = (keys) => keys.map(numberOf).reduce((all, number) => Fn.mul(all, number), Fn.ONE);

/** The library throws for what is no point, no key or no message. */
function orNothing(work) {
  try {
    return work();
  } catch {
    return "";
  }
}

function relocked([x, on, off]) {
  return orNothing(() => xOf(pointAt(x).multiply(Fn.div(productOf(on), productOf(off)))));
}

/** Unlike a timer, this is not slowed down in a background tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  }).then(() => port1.close());
}

export function isPoint(x) {
  return Boolean(orNothing(() => pointAt(x)));
}

export function relock(job) {
  return relocked(JSON.parse(job));
}

export async function relockAll(jobs) {
  const points = [];
  let until = 0;
  for (const job of JSON.parse(jobs)) {
    if (performance.now() >= until) {
      await nextTask();
      until = performance.now() + SLICE_MS;
    }
    points.push(relocked(job));
  }
  return JSON.stringify(points);
}

export function product(keys) {
  return bytesToHex(Fn.toBytes(productOf(JSON.parse(keys))));
}

/** For a number that is public, so the time that it takes may depend on it. */
export function multiply(x, number) {
  return orNothing(() => xOf(pointAt(x).multiplyUnsafe(Fn.fromBytes(hexToBytes(number)))));
}

export function encryptFor(text, privateKey, publicKey) {
  return orNothing(() => encrypt(text, getConversationKey(hexToBytes(privateKey), publicKey)));
}

export function decryptFrom(text, privateKey, publicKey) {
  return orNothing(() => decrypt(text, getConversationKey(hexToBytes(privateKey), publicKey)));
}

export function agree(privateKey, publicKey) {
  return orNothing(() => bytesToHex(getConversationKey(hexToBytes(privateKey), publicKey)));
}

export function sign(text, privateKey) {
  return bytesToHex(schnorr.sign(sha256(utf8ToBytes(text)), hexToBytes(privateKey)));
}

export function isSigned(text, signature, publicKey) {
  const hash = sha256(utf8ToBytes(text));
  return Boolean(orNothing(() => schnorr.verify(hexToBytes(signature), hash, hexToBytes(publicKey))));
}
