// Keeps the player's files in IndexedDB: one database for each game, with each file's bytes under its path.

const FILES = "files";

function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = event => reject(event.target.error);
  });
}

export class Database {
  #files = [];
  #fault;
  #waiting = new Map();
  #hasNews = false;

  /** If the browser refuses, the game still starts, and keeps its files for the visit. */
  static async open({ id, author }) {
    const database = new Database();
    const name = `mortar:${id}:${author}`;
    try {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(FILES);
      const connection = await finished(request);
      const files = connection.transaction(FILES).objectStore(FILES);
      const [paths, contents] = await Promise.all([finished(files.getAllKeys()), finished(files.getAll())]);
      database.#files = paths.map((path, index) => [path, contents[index]]);
      // Only now: what could not be read must not be overwritten.
      database.connection = connection;
      database.otherTabs = new BroadcastChannel(name);
    } catch (error) {
      database.#fault = causeOf(error);
    }
    return database;
  }

  /** Those that were there at the start. */
  takeFiles() {
    return this.#files.splice(0);
  }

  /** From now on the game hears of faults, and of what it stores in other tabs. */
  tell(game) {
    this.game = game;
    game.note_storage(this.#fault);
    this.otherTabs?.addEventListener("message", ({ data: { path, bytes } }) => game.file_changed(path, bytes));
  }

  /** Without bytes, removes the file. Nothing happens before `commit`. */
  store(path, bytes) {
    this.#waiting.set(path, bytes);
    this.#hasNews = true;
  }

  /** All or nothing, since a save and its note belong together. What fails is tried again with the next change. */
  async commit() {
    if (!this.#hasNews || !this.connection) return;
    this.#hasNews = false;
    const changes = [...this.#waiting];
    let transaction;
    try {
      transaction = this.connection.transaction(FILES, "readwrite");
      const files = transaction.objectStore(FILES);
      for (const [path, bytes] of changes) bytes ? files.put(bytes, path) : files.delete(path);
      transaction.commit?.();
      await finished(transaction);
    } catch (error) {
      this.game.note_storage(causeOf(error));
      return abandon(transaction);
    }
    for (const [path, bytes] of changes) {
      if (this.#waiting.get(path) === bytes) this.#waiting.delete(path);
      this.otherTabs?.postMessage({ path, bytes });
    }
    this.game.note_storage();
  }
}

function abandon(transaction) {
  try {
    transaction?.abort();
  } catch {
    // It has ended already.
  }
}

function causeOf(error) {
  return error?.name === "QuotaExceededError" ? "its storage is full." : "it refuses storage to this page.";
}
