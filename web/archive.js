// The archive in IndexedDB: texts under keys. One index holds every entry's key and labels.
// web/app/platform/storage.py describes the calls.

import { openDB } from "idb";

const ENTRIES = "entries";
const NAMES = "names";
const PATIENCE_MS = 8_000; // Safari has been known never to answer.

let opening = null;

function database(name) {
  const again = () => (opening = null);
  opening ??= new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS, new Error("IndexedDB does not open"));
    openDB(name, 1, {
      upgrade: (db) => db.createObjectStore(ENTRIES, { keyPath: "key" }).createIndex(NAMES, NAMES, { multiEntry: true }),
      blocking: (_from, _to, event) => (event.target.close(), again()),
      terminated: again,
    }).then((db) => resolve((opening = db)), reject); // A late answer still serves the next call.
  });
  return opening;
}

const calls = {
  async find(db, prefixes, limit) {
    const { store } = db.transaction(ENTRIES);
    const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const found = prefixes.map((prefix) => store.index(NAMES).getAll(startingWith(prefix), limit ?? undefined));
    return (await Promise.all(found)).flat().map(({ key, text }) => [key, text]);
  },

  count: (db, first, last) => db.countFromIndex(ENTRIES, NAMES, IDBKeyRange.bound(first, last)),

  async write(db, rows, expected) {
    // Local storage gives up its copy once this is done, so "done" must mean "on the disk".
    const { store, done } = db.transaction(ENTRIES, "readwrite", { durability: "strict" });
    const put = ([key, text, labels]) => (text ? store.put({ key, text, names: [key, ...labels] }) : store.delete(key));

    async function writeIfExpected() {
      for (const [key, text] of Object.entries(expected)) {
        if (((await store.get(key))?.text ?? null) !== text) return false;
      }
      await Promise.all(rows.map(put));
      return true;
    }
    const [isWritten] = await Promise.all([writeIfExpected(), done]);
    return isWritten;
  },
};

/** Arguments and answer are JSON, which crosses to Python far quicker than objects do. */
export async function archive(databaseName, call, json) {
  const answer = await calls[call](await database(databaseName), ...JSON.parse(json));
  return JSON.stringify(answer);
}
