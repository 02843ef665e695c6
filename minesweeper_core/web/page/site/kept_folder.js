/**
 * A folder of Python's file system that the browser keeps, in IndexedDB.
 *
 * Version 1 of the format, which every later release must open: the database is called
 * `minesweeper-core PATH`, after the site's path. Its store `files` has `{content, modified}` under
 * each file's path. Its store `folder` has a `revision`, which grows with every change.
 */

const VERSION = 1;
const STORES = ["files", "folder"];
const PATIENCE_MS = 4000;
const KEPT_WAITING = "Another tab of this site is busy. Play goes on when it is done, or closed.";

/** @typedef {{content: Uint8Array, modified: number}} StoredFile */

export class KeptFolder {
  #system;
  #root;
  #tell;
  #name;
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** The revision that the files were read from, or written to. */
  #revision = 0;
  /**
   * When each file of that revision was modified.
   * @type {Map<string, number>}
   */
  #stored = new Map();
  #hasWarned = false;
  #hasStored = false;

  /**
   * @param {any} system Emscripten's `FS`.
   * @param {string} root
   * @param {string} site Its path, which keeps it apart from other sites of the origin.
   * @param {(news: import("./transport.js").News) => void} tell
   */
  constructor(system, root, site, tell) {
    this.#system = system;
    this.#root = root;
    this.#tell = tell;
    this.#name = `minesweeper-core ${site}`;
    system.mkdirTree(root);
  }

  /**
   * Runs `work` on the folder as any tab last left it, and stores what that changes. It is all one
   * transaction, for which other tabs wait. If the browser refuses, the folder lasts in memory.
   * @template T
   * @param {() => T} work
   */
  async use(work) {
    const impatient = setTimeout(() => this.#tell({ warning: KEPT_WAITING }), PATIENCE_MS);
    const transaction = await this.#begin()
      .catch(() => this.#beginAfresh())
      .catch((error) => this.#refused(error));
    clearTimeout(impatient);
    const result = work();
    if (transaction) await this.#commit(transaction).catch((error) => this.#refused(error));
    return result;
  }

  /** Opens a new connection: Safari closes that of a tab in the background. */
  #beginAfresh() {
    this.#database?.then((database) => database.close()).catch(() => {});
    this.#database = undefined;
    return this.#begin();
  }

  async #begin() {
    this.#database ??= openDatabase(this.#name);
    const transaction = (await this.#database).transaction(STORES, "readwrite");
    const revision = (await resultOf(transaction.objectStore("folder").get("revision"))) ?? 0;
    if (revision !== this.#revision) {
      const files = transaction.objectStore("files");
      const requests = [resultOf(files.getAllKeys()), resultOf(files.getAll())];
      const [paths, records] = await Promise.all(requests);
      this.#replaceFiles(/** @type {string[]} */ (paths), records);
      this.#revision = revision;
    }
    return transaction;
  }

  /**
   * @param {string[]} paths
   * @param {StoredFile[]} records
   */
  #replaceFiles(paths, records) {
    for (const path of this.#list().keys()) this.#system.unlink(this.#place(path));
    for (const [i, path] of paths.entries()) {
      this.#system.mkdirTree(this.#place(path).replace(/\/[^/]*$/, ""));
      this.#system.writeFile(this.#place(path), records[i].content);
      this.#setModified(path, records[i].modified);
    }
    this.#stored = this.#list();
  }

  /** @param {IDBTransaction} transaction */
  async #commit(transaction) {
    const present = this.#list();
    const changed = [...present].filter(([path, modified]) => this.#stored.get(path) !== modified);
    const removed = [...this.#stored.keys()].filter((path) => !present.has(path));
    if (!changed.length && !removed.length) return;

    const files = transaction.objectStore("files");
    for (const path of removed) files.delete(path);
    for (const [path, modified] of changed) {
      // Dated back, so that one more write in the same millisecond shows as a change.
      this.#setModified(path, modified - 1);
      const content = this.#system.readFile(this.#place(path));
      files.put({ content, modified: modified - 1 }, path);
    }
    transaction.objectStore("folder").put(this.#revision + 1, "revision");
    await committed(transaction);
    this.#revision++;
    this.#stored = this.#list();
    this.#hasWarned = false;
    if (!this.#hasStored) this.#tell({ stored: true });
    this.#hasStored = true;
  }

  /**
   * When each file was modified, by its path.
   * @returns {Map<string, number>}
   */
  #list(folder = "") {
    /** @type {string[]} */
    const names = this.#system.readdir(this.#place(folder));
    const entries = names.flatMap((name) => {
      if (name === "." || name === "..") return [];
      const { mode, mtime } = this.#system.stat(this.#place(folder + name));
      if (this.#system.isDir(mode)) return [...this.#list(`${folder}${name}/`)];
      return [/** @type {[string, number]} */ ([folder + name, mtime.getTime()])];
    });
    return new Map(entries);
  }

  /**
   * @param {string} path
   * @param {number} time
   */
  #setModified(path, time) {
    this.#system.utime(this.#place(path), time, time);
  }

  /** @param {string} path */
  #place(path) {
    return `${this.#root}/${path}`;
  }

  /** @param {Error | null} error */
  #refused(error) {
    const cause =
      error?.name === "VersionError"
        ? "A newer version of this site has your games"
        : "The browser refuses to store your games";
    const warning = `${cause}. Play goes on, but is lost when this tab closes.`;
    if (!this.#hasWarned) this.#tell({ warning });
    this.#hasWarned = true;
  }
}

/** @param {string} name */
async function openDatabase(name) {
  const request = indexedDB.open(name, VERSION);
  request.onupgradeneeded = () => STORES.forEach((each) => request.result.createObjectStore(each));
  const database = await resultOf(request);
  // A newer version of the site is waiting to upgrade the database.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    transaction.commit();
  });
}
