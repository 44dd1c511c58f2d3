// The browser's half of tab.py.
//
//   sessionStorage   this tab's id and its note. No other tab can read them.
//   IndexedDB        the parts, under [tab id, edition]
//   localStorage     when each tab was last seen and whether it has left, to clear stale copies

const NOTE = "token-trail-note";
const TAB = "token-trail-tab";
const SEEN = "token-trail-seen-";
const MINUTE = 60_000;
const OTHERS_CLEAR_AFTER = 2 * MINUTE; // a tab has left, for longer than a reload takes
const OWN_CLEARS_AFTER = 60 * MINUTE; // a closed tab is reopened, perhaps by someone else
const SILENT_CLEARS_AFTER = 7 * 24 * 60 * MINUTE; // a tab may only be asleep

// A browser may refuse any of its stores. The server then names the file and asks for it.
function attempt(work, otherwise = null) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

const readNote = () => attempt(() => sessionStorage.getItem(NOTE));
const editionsIn = (note) => Object.values(JSON.parse(note ?? "{}").editions ?? {});
const lastSeen = (tab) => attempt(() => JSON.parse(localStorage.getItem(SEEN + tab)));

function writeNote(note) {
  attempt(() => (note ? sessionStorage.setItem(NOTE, note) : sessionStorage.removeItem(NOTE)));
}

function tabId() {
  const id = attempt(() => sessionStorage.getItem(TAB));
  if (id) return id;
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  attempt(() => sessionStorage.setItem(TAB, fresh));
  return fresh;
}

function markSeen(tab, left = false) {
  attempt(() => {
    if (readNote()) localStorage.setItem(SEEN + tab, JSON.stringify({ at: Date.now(), left }));
    else localStorage.removeItem(SEEN + tab);
  });
}

// Runs `work` on the store of parts. Resolves to the result of the request that it returns.
function inStore(work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("token-trail", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("parts");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const database = opening.result;
      try {
        const transaction = database.transaction("parts", "readwrite");
        const request = work(transaction.objectStore("parts"));
        transaction.oncomplete = () => resolve(request?.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      database.close(); // waits for the transaction
    };
  });
}

function isStale(tab) {
  const seen = lastSeen(tab);
  return !seen || Date.now() - seen.at > (seen.left ? OTHERS_CLEAR_AFTER : SILENT_CLEARS_AFTER);
}

class TabMemory {
  tab = tabId();
  latest = null; // the newest data from the server
  page = null;
  emit = null;
  synced = null; // the id of the workspace that has all that this tab held
  askedFor = new Set();
  greetAgainAt = 0;
  queue = Promise.resolve();

  constructor() {
    const seen = lastSeen(this.tab);
    if (seen?.left && Date.now() - seen.at > OWN_CLEARS_AFTER && readNote()) {
      writeNote(JSON.stringify({ names: JSON.parse(readNote()).names }));
    }
    this.tidy();
    setInterval(() => this.tidy(), MINUTE / 2);
    setInterval(() => this.greetIfDue(), 1000);
    addEventListener("pagehide", () => markSeen(this.tab, true));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      this.askedFor.clear(); // a duplicate of this tab may have dropped what they share
      this.tidy();
      this.keep({});
    });
    this.watchConnection();
  }

  // Streamlit does not run the page when it reconnects, so a new workspace would first hear of
  // this tab through a click, and miss that click.
  watchConnection() {
    const app = document.querySelector("[data-testid=stApp]");
    new MutationObserver(() => {
      if (app.dataset.testConnectionState !== "CONNECTED") return;
      this.greetAgainAt = 0;
      this.emit?.({ reconnected: true });
    }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  }

  inTurn(work) {
    this.queue = this.queue.then(work).catch((error) => console.warn("Token Trail:", error));
  }

  receive({ parts, ...data }) {
    // A greeting that was on its way is lost with the page that sent it.
    if (this.latest?.id !== data.id || this.page !== location.pathname) this.greetAgainAt = 0;
    this.page = location.pathname;
    if (this.latest?.id !== data.id || data.serial >= this.latest.serial) this.latest = data;
    if (data.greeted || (!data.asks && !readNote())) this.synced = data.id;
    this.greetIfDue();
    this.keep(parts);
    if (data.reloads) this.inTurn(() => location.reload());
  }

  // A click can overtake a greeting, so it is repeated until it is answered.
  greetIfDue() {
    const { id, greeted, asks, room } = this.latest ?? { greeted: true };
    if (greeted || (this.synced === id && !asks) || Date.now() < this.greetAgainAt) return;
    this.greetAgainAt = Number.POSITIVE_INFINITY;
    this.inTurn(async () => {
      const note = readNote();
      const parts = {};
      let length = 0;
      for (const edition of editionsIn(note)) {
        const part = await inStore((store) => store.get([this.tab, edition])).catch(() => null);
        if (!part || length + part.length > room) continue;
        parts[edition] = part;
        length += part.length;
      }
      this.greetAgainAt = Date.now() + 5000 + length / 200; // allows for a slow network
      this.emit?.({ greets: id, note, parts });
    });
  }

  keep(parts) {
    if (this.synced !== this.latest?.id) return;
    writeNote(this.latest.note);
    markSeen(this.tab);
    this.inTurn(async () => {
      await inStore((store) => {
        for (const [edition, part] of Object.entries(parts)) store.put(part, [this.tab, edition]);
      });
      const held = await this.clearStale();
      const lacks = editionsIn(readNote()).filter((it) => !held.has(it) && !this.askedFor.has(it));
      for (const edition of lacks) this.askedFor.add(edition);
      if (lacks.length) this.emit?.({ lacks });
    });
  }

  tidy() {
    markSeen(this.tab);
    this.inTurn(() => this.clearStale());
  }

  // Returns the editions that this tab still holds.
  async clearStale() {
    const wanted = editionsIn(readNote());
    const keys = await inStore((store) => store.getAllKeys());
    const stays = ([tab, edition]) => (tab === this.tab ? wanted.includes(edition) : !isStale(tab));
    await inStore((store) => {
      for (const key of keys) if (!stays(key)) store.delete(key);
    });
    for (const name of attempt(() => Object.keys(localStorage), [])) {
      if (name.startsWith(SEEN) && isStale(name.slice(SEEN.length))) localStorage.removeItem(name);
    }
    return new Set(keys.filter((key) => key[0] === this.tab && stays(key)).map((key) => key[1]));
  }
}

export default function ({ data: [data], setTriggerValue }) {
  window.tokenTrailTab ??= new TabMemory();
  const memory = window.tokenTrailTab;
  if (data.listens) memory.emit = (message) => setTriggerValue("message", message);
  memory.receive(data);
}
