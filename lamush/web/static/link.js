// The websocket to the game, which reconnects by itself. It speaks Evennia's [name, args, kwargs].

const NORMAL_CLOSURE = 1000;
const GIVEN_UP = 4000;
const FIRST_WAIT = 500;
const LONGEST_WAIT = 10_000;
const HEARTBEAT = 20_000;

export class Link {
  #address;
  #on;
  #socket = null;
  #mark = {};
  #wait = FIRST_WAIT;
  #retry = null;
  #silent = false;
  /** Whether the game has spoken. It drops whatever is typed before then. */
  ready = false;

  /** `on` has a function for each of: ticket, ready, message, lost and dismissed. */
  constructor(address, on) {
    this.#address = address;
    this.#on = on;
    setInterval(() => this.#beat(), HEARTBEAT);
    addEventListener("offline", () => this.#socket && this.#giveUp());
    addEventListener("online", () => this.#retry && this.open());
    document.addEventListener("visibilitychange", () => this.#retry && this.open());
  }

  async ticket(mark = {}) {
    const reply = await fetch(`${this.#address}?${new URLSearchParams(mark)}`, {
      signal: AbortSignal.timeout(LONGEST_WAIT),
    });
    if (!reply.ok) throw new Error(`The game answered ${reply.status}.`);
    return reply.json();
  }

  async open() {
    clearTimeout(this.#retry);
    this.#retry = null;
    try {
      const ticket = await this.ticket(this.#mark);
      const socket = (this.#socket = new WebSocket(ticket.socket));
      this.#silent = false;
      socket.onopen = () => {
        this.#mark = {};
        this.#on.ticket(ticket);
      };
      socket.onmessage = ({ data }) => this.#hear(...JSON.parse(data));
      socket.onclose = (event) => this.#closed(event);
    } catch {
      this.#closed({});
    }
  }

  send(name, args = [], kwargs = {}) {
    const open = this.ready && this.#socket.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify([name, args, kwargs]));
    return open;
  }

  #hear(name, args, kwargs) {
    this.#silent = false;
    if (!this.ready) {
      this.ready = true;
      this.#wait = FIRST_WAIT;
      this.#on.ready();
    }
    if (name === "page_mark") this.#mark = { character: kwargs.character, time: kwargs.time };
    else this.#on.message(name, args, kwargs);
  }

  // A link can die with no word to either end, so ask something that the game always answers.
  #beat() {
    if (!this.#socket) return;
    if (this.#silent) return this.#giveUp();
    this.#silent = true;
    this.send("client_options", [], { get: true });
  }

  #giveUp() {
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close(GIVEN_UP);
    this.#closed({});
  }

  #closed({ code, reason }) {
    this.#socket = null;
    this.ready = false;
    // The game gives a reason when it means it: a quit, or a login from elsewhere.
    if (code === NORMAL_CLOSURE && reason) return this.#on.dismissed(reason);
    this.#on.lost();
    this.#retry = setTimeout(() => this.open(), this.#wait);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }
}
