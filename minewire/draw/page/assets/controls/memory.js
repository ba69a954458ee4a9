// Keeps the page's state in the browser, so that a reload goes on where the visitor was.
//
// The state is in parts, and a tab writes only a part that it has changed itself. So a tab that is
// merely open never undoes the work in another.

const SAVE_MILLISECONDS = 500;

class Memory {
  // `key` differs for every board, opening and version of the page.
  constructor(key) {
    Object.assign(this, { key: `minewire:${key}`, parts: new Map(), timer: null });
    addEventListener("pagehide", () => this.write());
    addEventListener("storage", ({ key, newValue }) => {
      const part = this.parts.get(key);
      if (!part?.follow || newValue === null) return;
      part.follow(JSON.parse(newValue));
      part.text = JSON.stringify(part.describe());
    });
  }

  // A browser may deny its storage or have no room left, and the page works without it.
  attempt(use) {
    try {
      return use(localStorage);
    } catch {
      byId("kept").textContent = "This browser does not keep your work: a reload starts over.";
      return null;
    }
  }

  // The stored state of a part, or null.
  read(name) {
    return this.attempt((storage) => JSON.parse(storage.getItem(`${this.key}:${name}`)));
  }

  // From now on keep what `describe` gives. `follow` takes what another tab has written.
  keep(name, describe, follow = null) {
    this.parts.set(`${this.key}:${name}`, { describe, follow, text: JSON.stringify(describe()) });
  }

  // Write once things are still, since a large board takes a while.
  touch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), SAVE_MILLISECONDS);
  }

  write() {
    for (const [key, part] of this.parts) {
      const text = JSON.stringify(part.describe());
      if (text !== part.text) this.attempt((storage) => storage.setItem(key, (part.text = text)));
    }
  }

  storedKeys(storage) {
    return Object.keys(storage).filter((key) => key.startsWith(`${this.key}:`));
  }

  get hasParts() {
    return this.attempt((storage) => this.storedKeys(storage).length > 0);
  }

  // What the last start-over set aside, if anything.
  get forgotten() {
    return this.attempt((storage) => JSON.parse(storage.getItem(this.key)));
  }

  // Set all parts aside, put those `wanted` in their place, and open the page anew.
  exchange(wanted = {}) {
    this.write();
    this.parts.clear();
    this.attempt((storage) => {
      const keys = this.storedKeys(storage);
      const present = Object.fromEntries(keys.map((key) => [key, storage.getItem(key)]));
      for (const key of keys) storage.removeItem(key);
      for (const [key, text] of Object.entries(wanted)) storage.setItem(key, text);
      if (keys.length) storage.setItem(this.key, JSON.stringify(present));
      else if (Object.keys(wanted).length) storage.removeItem(this.key);
    });
    location.reload();
  }
}
