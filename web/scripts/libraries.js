// The JavaScript libraries that Python uses, each behind one call.

async function loadLibraries(files) {
  const { default: qrcode } = await import(blobAddress(files["qrcode.js"]));
  qrcode.stringToBytes = (content) => new TextEncoder().encode(content);
  const { archive } = await import(blobAddress(files["archive.js"]));

  return {
    archive: (call, json) => archive(`keltis:${scope}`, call, json),

    /** The entries of localStorage whose key goes on so after ours, as JSON. Only those are read. */
    localItems(ours, prefix) {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(ours + prefix));
      return JSON.stringify(keys.map((key) => [key.slice(ours.length), localStorage.getItem(key)]));
    },

    /** The module nostr.js, which only a game with distant friends needs. */
    async nostr() {
      const { "nostr.js": code } = await loadFiles(() => {}, { "nostr.js": config.nostr });
      return import(blobAddress(code));
    },

    /** A QR code as SVG markup, or "" if the content does not fit into one. */
    qr(content) {
      const code = qrcode(0, "L");
      code.addData(content);
      try {
        code.make();
      } catch {
        return "";
      }
      return code.createSvgTag({ scalable: true });
    },
  };
}
