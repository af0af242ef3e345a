/** What a page keeps through a reload. */

type Store = Pick<Storage, "getItem" | "setItem">;

const inHistory = { ...(history.state as Partial<Record<string, string>> | null) };

/** For where storage is blocked or full: the tab's entry in the history outlives a reload too. */
const historyStore: Store = {
  getItem: (key) => inHistory[key] ?? null,
  setItem: (key, value) => history.replaceState(Object.assign(inHistory, { [key]: value }), ""),
};

// A link within the page makes a new entry, which starts empty.
addEventListener("hashchange", () => {
  if (Object.keys(inHistory).length) history.replaceState(inHistory, "");
});

/** A record under one key. It is a stored format, so a new field needs a value in `fresh`. */
export class Memory<Fields extends object> {
  private store = historyStore;

  constructor(
    storage: "localStorage" | "sessionStorage",
    private readonly key: string,
    private readonly fresh: Fields,
  ) {
    try {
      if (!historyStore.getItem(key)) this.store = window[storage];
      this.read();
    } catch {
      this.store = historyStore;
    }
  }

  /** As it is now, which another tab may have changed. */
  read(): Fields {
    return { ...this.fresh, ...(JSON.parse(this.store.getItem(this.key) ?? "null") as Fields | null) };
  }

  write(changes: Partial<Fields>): Fields {
    const fields = { ...this.read(), ...changes };
    try {
      this.store.setItem(this.key, JSON.stringify(fields));
    } catch {
      this.store = historyStore;
      this.store.setItem(this.key, JSON.stringify(fields));
    }
    return fields;
  }
}
