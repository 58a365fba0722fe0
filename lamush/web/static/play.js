// The play page: joins the link to the way in, the scene, the command line and the panels.

import * as desk from "./console.js";
import { byId, remembered } from "./dom.js";
import * as gate from "./gate.js";
import * as lapses from "./lapses.js";
import { Link } from "./link.js";
import * as login from "./login.js";
import * as mark from "./mark.js";
import { plain } from "./markup.js";
import * as outbox from "./outbox.js";
import * as panels from "./panels.js";
import * as passwords from "./passwords.js";
import * as prompt from "./prompt.js";
import * as scene from "./scene.js";
import "./screen.js";
import * as starters from "./starters.js";

const NOBODY = 0;
const NEWCOMER = -1; // in the game, though the website has yet to say as whom

const table = byId("table");
const sentences = remembered("localStorage", "sentences", null);
/** The account whose scene, panels and history this tab holds. */
const owner = remembered("sessionStorage", "owner", NOBODY);
let socket = "";
let width = 0;
/** Whether the last command typed was `quit`. A link that ends badly loses the game's word of it. */
let quitting = false;

const handlers = {
  text([html]) {
    const text = plain(html);
    if (table.hidden && gate.hear(text)) return;
    const safe = passwords.blanked(text);
    desk.hear(safe);
    if (safe === text) scene.showMarkup(html);
    else scene.show(safe);
  },
  logged_in() {
    if (owner.get() === NOBODY) {
      scene.clear();
      owner.set(NEWCOMER);
    }
    showTable();
    describeScreen();
    // Asking for a page is what makes Evennia remember the login beyond this connection.
    login.ticket().then(({ account }) => {
      if (account && owner.get() === NEWCOMER) owner.set(account);
      if (account) goBack();
    }, () => {});
  },
  page_mark(_, data) {
    mark.set(data);
    lapses.setClock(data.time);
  },
  page_refused: (_, { reason }) => starters.refused(reason),
  page_console: (_, data) => desk.show(data),
  page_blank() {
    panels.clear();
    lapses.stop();
  },
  char_vitals(_, data) {
    panels.vitals(data);
    lapses.watch(data.effects, () => mark.get().character, redraw);
  },
  char_combat: (_, data) => panels.card(data),
  fight_status: (_, data) => panels.fight(data),
};

function redraw(packages) {
  for (const [name, data] of Object.entries(packages)) handlers[name]([], data);
}

const link = new Link({
  async ticket() {
    const ticket = await login.ticket(mark.get());
    if (ticket.account !== owner.get()) changeHands(ticket.account);
    socket = ticket.socket;
    return ticket;
  },
  ready({ missed }) {
    say("");
    if (missed.length) scene.show(["While the link was down:", ...missed].join("\n"));
    describeScreen();
  },
  message: (name, args, data) => Object.hasOwn(handlers, name) && handlers[name](args, data),
  lost() {
    if (quitting) return logOut();
    gate.abandon();
    say("The connection is down. Reconnecting...");
  },
  dismissed(reason) {
    if (reason.startsWith("quit")) return logOut();
    gate.abandon();
    say(reason, { stuck: true });
  },
});

/** Leave nothing of the last player's. With no account to follow them, show the gate. */
function changeHands(account) {
  quitting = false;
  if (!account) mark.forget();
  for (const part of [scene, panels, starters, desk]) part.clear();
  for (const part of [prompt, outbox]) part.forget();
  lapses.stop();
  gate.reset();
  showView("scene");
  owner.set(account);
  table.hidden = !account;
  if (!account) byId("name").focus();
}

/** Return to the page of this site that sent the player here to log in, if one did. */
function goBack() {
  const next = new URLSearchParams(location.search).get("next");
  const address = next && URL.canParse(next, location) && new URL(next, location);
  if (address?.origin === location.origin) location.replace(address);
}

function startAfresh() {
  // A link that only closes would keep the character's place in a scene.
  if (owner.get() !== NOBODY) link.quit();
  changeHands(NOBODY);
  say("");
  link.open();
}

function logOut() {
  login.leave();
  startAfresh();
}

function say(state, { stuck = false } = {}) {
  if (byId("link").textContent !== state) byId("link").textContent = state;
  byId("reconnect").hidden = !stuck;
}

function showTable() {
  const entering = table.hidden || document.activeElement === document.body;
  table.hidden = false;
  gate.reset();
  if (entering) prompt.focus();
}

// Unless the player has chosen here, the screen-reader option stays as their account has it.
function describeScreen() {
  link.send("client_options", [], {
    client: byId("main").dataset.client,
    ...(width && { screenwidth: width }),
    ...(sentences.get() !== null && { screenreader: sentences.get() }),
  });
}

/** Before the login, any slip of the fingers may have a password after it. */
const isSecret = (command) => owner.get() === NOBODY || passwords.holdsOne(command);

function showView(view) {
  table.dataset.show = view;
  for (const button of byId("views").children) button.ariaPressed = button.value === view;
}

gate.listen({
  // A login made on a connection that knows the browser by an old cookie would never reach the website.
  async prepare() {
    const ticket = await login.ticket().catch(() => ({}));
    if (ticket.socket !== socket || !byId("reconnect").hidden) link.open();
  },
  send: (command) => outbox.sendUnseen(link, command),
});
prompt.listen(isSecret, (command) => {
  const secret = isSecret(command);
  quitting = /^\s*@?quit\b/i.test(command);
  starters.moveOn();
  showView("scene");
  return outbox.send(link, command, { secret, kept: !secret });
});
desk.listen((command) => {
  starters.moveOn();
  return outbox.press(link, command);
});
starters.listen(
  () => mark.get().character,
  (command) => {
    if (outbox.press(link, command, { kept: true })) showView("scene");
    else prompt.restore(command);
    prompt.focus();
  },
);

scene.watchWidth((columns) => {
  if (columns === width) return;
  width = columns;
  describeScreen();
});
login.watch(startAfresh);

table.addEventListener("click", ({ target, detail: clicks }) => {
  const command = target.closest("[data-command]")?.dataset.command;
  // A double click's second half would land on the next round's button.
  if (!command || clicks > 1 || !outbox.press(link, command)) return;
  starters.moveOn();
  showView("scene");
  prompt.focus();
});
byId("views").addEventListener("click", ({ target }) => target.value && showView(target.value));
byId("by-hand").addEventListener("click", showTable);
byId("logout").addEventListener("click", logOut);
byId("reconnect").addEventListener("click", () => {
  say("");
  link.open();
});
byId("sentences").checked = sentences.get() === true;
byId("sentences").addEventListener("change", ({ target }) => {
  sentences.set(target.checked);
  describeScreen();
});
// This may be a reload, so the game waits a little before it tells the room.
addEventListener("pagehide", () => link.send("client_options", [], { client: byId("main").dataset.unloading }));

// The Back button can bring the page back as it was, whoever has logged out since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const account = Number(byId("main").dataset.account);
if (account === owner.get()) {
  if (account) scene.restore();
  outbox.recover();
} else changeHands(account);
link.open();
