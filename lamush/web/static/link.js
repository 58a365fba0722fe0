// The websocket to the game, which reconnects by itself. It speaks Evennia's [name, args, kwargs].

const NORMAL_CLOSURE = 1000;
const GIVEN_UP = 4000;
const FIRST_WAIT = 500;
const LONGEST_WAIT = 10_000;
const HEARTBEAT = 20_000;
const PATIENCE = 10_000;
// Nobody else can know this, and so nobody's pose can pass for a receipt.
const STAMP = `r${crypto.getRandomValues(new Uint32Array(2)).join("")}n`;
const RECEIPT = new RegExp(`${STAMP}(\\d+)`);

export class Link {
  #on;
  #socket = null;
  #attempt = 0;
  #wait = FIRST_WAIT;
  #retry = null;
  #deadline = null;
  #heard = false;
  #asked = 0;
  #awaited = new Map();
  /** Whether the game has spoken. It drops whatever is typed before then. */
  ready = false;

  /** `on` has a function for each of: ticket (which fetches one), ready, message, lost and dismissed. */
  constructor(on) {
    this.#on = on;
    setInterval(() => this.confirm(), HEARTBEAT);
    addEventListener("offline", () => this.#socket && this.#giveUp());
    addEventListener("online", () => this.#retry && this.open());
    document.addEventListener("visibilitychange", () => (this.#retry ? this.open() : this.confirm()));
  }

  /** Connect, in place of any connection that there is. */
  async open() {
    this.#close(NORMAL_CLOSURE);
    const attempt = this.#attempt;
    try {
      const ticket = await this.#on.ticket();
      if (attempt !== this.#attempt) return;
      const socket = (this.#socket = new WebSocket(ticket.socket));
      socket.onmessage = ({ data }) => this.#hear(ticket, ...JSON.parse(data));
      socket.onclose = (event) => this.#closed(event);
      this.#expectAnswer();
    } catch {
      if (attempt === this.#attempt) this.#closed({});
    }
  }

  /** Returns whether it was put on its way, which a link that has died in silence also does. */
  send(name, args = [], kwargs = {}) {
    const open = this.ready && this.#socket.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify([name, args, kwargs]));
    return open;
  }

  /** Say `quit`, and give the game time to hang up. A close that follows at once can overtake it. */
  quit() {
    if (!this.send("text", ["quit"])) return;
    const socket = this.#socket;
    socket.onclose = socket.onmessage = this.#socket = null;
    this.ready = false;
    setTimeout(() => socket.close(NORMAL_CLOSURE), PATIENCE);
  }

  /** Ask the game for a receipt. `settle` is told whether what was last sent is known to have arrived. */
  confirm(settle = () => {}) {
    if (!this.send("echo", [`${STAMP}${++this.#asked}`])) return settle(false);
    this.#awaited.set(this.#asked, settle);
    this.#expectAnswer();
  }

  #hear(ticket, name, args, kwargs) {
    this.#heard = true;
    if (!this.ready) {
      this.ready = true;
      this.#wait = FIRST_WAIT;
      this.#on.ready(ticket);
    }
    const receipt = name === "text" && RECEIPT.exec(args[0]);
    if (receipt) this.#settle(Number(receipt[1]));
    else this.#on.message(name, args, kwargs);
  }

  // Receipts come in order, so any that this one has overtaken were lost, as in a reload of the game.
  #settle(received) {
    for (const [number, settle] of this.#awaited) {
      if (number > received) break;
      this.#awaited.delete(number);
      settle(number === received);
    }
    if (!this.#awaited.size) this.#deadline = clearTimeout(this.#deadline);
  }

  #expectAnswer() {
    if (this.#deadline && !this.#heard) return;
    clearTimeout(this.#deadline);
    this.#heard = false;
    this.#deadline = setTimeout(() => {
      this.#deadline = null;
      if (!this.#heard) this.#giveUp();
      else if (this.#awaited.size) this.confirm();
    }, PATIENCE);
  }

  #close(code) {
    this.#attempt++;
    this.#retry = clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close(code);
    }
    this.#socket = null;
    this.ready = false;
    this.#settle(Infinity);
  }

  #giveUp() {
    this.#close(GIVEN_UP);
    this.#closed({});
  }

  #closed({ code, reason }) {
    this.#close(NORMAL_CLOSURE);
    // The game gives a reason when it means it: a quit, or a login from elsewhere.
    if (code === NORMAL_CLOSURE && reason) return this.#on.dismissed(reason);
    this.#retry = setTimeout(() => this.open(), this.#wait);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
    this.#on.lost();
  }
}
