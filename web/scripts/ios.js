// Which devices need the guard in interpreter.js. docs/browsers.md says why.

const FIRST_SAFE_IOS = 26;

/** An iPhone or iPad that does not say that its system is safe. */
function isOldIos({ userAgent, maxTouchPoints }) {
  const isIpadAsMac = userAgent.includes("Macintosh") && maxTouchPoints > 0;
  if (!isIpadAsMac && !/iPhone|iPad|iPod/.test(userAgent)) return false;
  // From 26 on, Safari names the system as 18 and its own version truly. Other browsers name only the system.
  const versions = [/Version\/(\d+)/, / OS (\d+)_/].map((pattern) => Number(userAgent.match(pattern)?.[1] ?? 0));
  return Math.max(...versions) < FIRST_SAFE_IOS;
}
