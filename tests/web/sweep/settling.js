// Knows when the page has done all that it was going to, so that the sweep sees the same however slow the machine is.

/** Longer timers are for polls, retries and toasts, and never fire. Shorter ones fire at once. */
const LONG_MS = 1000;
const realTimeout = setTimeout;
const realClear = clearTimeout;
const realFetch = fetch;
const frame = () => new Promise(requestAnimationFrame);
const underWay = new Set();
const timers = new Map();
const sockets = new Set();
let begun = 0;

/** The test's server wraps each `import()` in this too. */
window.awaited = (work) => {
  const done = work.catch(() => {}).then(() => underWay.delete(done));
  underWay.add(done);
  begun += 1;
  return work;
};

/** Gives the function that ends it. */
function begin() {
  const { promise, resolve } = Promise.withResolvers();
  awaited(promise);
  return resolve;
}

window.fetch = (...values) => awaited(realFetch(...values));
for (const kind of [Response, Blob, ReadableStreamDefaultReader]) {
  for (const name of ["json", "blob", "text", "arrayBuffer", "read"].filter((name) => name in kind.prototype)) {
    const read = kind.prototype[name];
    kind.prototype[name] = function () {
      return awaited(read.call(this));
    };
  }
}

window.setInterval = () => 0;
window.setTimeout = (work, delay = 0, ...values) => {
  if (delay >= LONG_MS) return 0;
  const timer = realTimeout(() => {
    clearTimeout(timer);
    work(...values);
  });
  timers.set(timer, begin());
  return timer;
};
window.clearTimeout = (timer) => {
  timers.get(timer)?.();
  realClear(timer);
};

new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (node.rel !== "stylesheet" || node.sheet) continue;
    const end = begin();
    for (const event of ["load", "error"]) node.addEventListener(event, end);
  }
}).observe(document, { childList: true, subtree: true });

window.WebSocket = class extends WebSocket {
  #view = {};
  #odds;
  #news = () => {};
  #pongs = 0;

  constructor(address) {
    super(address);
    const end = begin();
    this.addEventListener("message", ({ data }) => {
      const { view, changes, odds, pong } = JSON.parse(data);
      const game = view ? view.game : { ...this.#view.game, ...changes?.game };
      this.#view = { ...(view ?? this.#view), ...changes, game };
      this.#odds = odds ?? this.#odds;
      if (pong) this.#pongs += 1;
      else begun += 1;
      sockets.add(this);
      end();
      this.#news();
    });
    this.addEventListener("close", () => {
      sockets.delete(this);
      end();
      this.#news();
    });
  }

  get #awaitsCoach() {
    const { settings, game, over, version } = this.#view;
    return settings?.coach && game?.number && !game.tally && !over && this.#odds?.version !== version;
  }

  /** The server answers in order, so after a pong nothing that was sent before is still on its way. */
  async drained() {
    const pongs = this.#pongs;
    this.send(JSON.stringify({ ping: 1 }));
    while (sockets.has(this) && (this.#pongs === pongs || this.#awaitsCoach)) {
      await new Promise((resolve) => {
        this.#news = resolve;
      });
    }
  }
};

window.Worker = class extends Worker {
  #calls = new Map();

  constructor(...values) {
    super(...values);
    this.addEventListener("message", ({ data: { id, name } }) => this.#calls.get(name ?? id)?.());
  }

  postMessage(message, ...more) {
    if (message.name) this.#calls.set(message.id, begin());
    // A table's first view comes after the answer to this.
    if (message.name === "connect") this.#calls.set("heard", begin());
    super.postMessage(message, ...more);
  }

  terminate() {
    for (const end of this.#calls.values()) end();
    super.terminate();
  }
};

const realTransaction = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (...values) {
  const [transaction, end] = [realTransaction.apply(this, values), begin()];
  for (const event of ["complete", "abort"]) transaction.addEventListener(event, end);
  return transaction;
};

window.settled = async () => {
  for (let before; before !== begun; ) {
    before = begun;
    await Promise.all([...underWay, ...[...sockets].map((socket) => socket.drained()), document.fonts.ready]);
    await frame();
  }
};
