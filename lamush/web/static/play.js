// The play page: joins the link to the way in, the scene, the command line and the panels.

import { byId, remembered } from "./dom.js";
import * as gate from "./gate.js";
import { Link } from "./link.js";
import { pieces, plain } from "./markup.js";
import * as panels from "./panels.js";
import * as prompt from "./prompt.js";
import * as scene from "./scene.js";

const table = byId("table");
const logout = byId("logout");
const sentences = remembered("localStorage", "sentences", null);
let width = 0;
let loggedIn = !table.hidden;

const handlers = {
  text([html]) {
    if (table.hidden && gate.hear(plain(html))) return;
    scene.show(pieces(html));
  },
  logged_in() {
    loggedIn = true;
    if (table.hidden) scene.clear();
    showTable();
    describeScreen();
    // Asking for a page is what makes Evennia remember the login beyond this connection.
    link.ticket().then(keepToken, () => {});
  },
  char_vitals: (_, data) => panels.vitals(data),
  char_combat: (_, data) => panels.card(data),
  fight_status: (_, data) => panels.fight(data),
};

const link = new Link(byId("main").dataset.ticket, {
  ticket(ticket) {
    keepToken(ticket);
    if (ticket.missed.length) scene.show([["While the link was down:", ...ticket.missed].join("\n")]);
    if (!ticket.known && loggedIn) table.hidden = true;
    loggedIn = ticket.known;
  },
  ready() {
    say("");
    describeScreen();
  },
  message: (name, args, data) => Object.hasOwn(handlers, name) && handlers[name](args, data),
  lost() {
    gate.abandon();
    say("The connection is down. Reconnecting...");
  },
  dismissed(reason) {
    if (reason.startsWith("quit")) return logout.requestSubmit();
    say(reason);
    byId("reconnect").hidden = false;
  },
});

function say(state) {
  if (byId("link").textContent !== state) byId("link").textContent = state;
}

function keepToken({ csrf }) {
  logout.elements.csrfmiddlewaretoken.value = csrf;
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

function type(command) {
  const sent = link.send("text", [command]);
  if (sent) scene.echo(prompt.masked(command));
  return sent;
}

function showView(view) {
  table.dataset.show = view;
  for (const button of byId("views").children) button.ariaPressed = button.value === view;
}

gate.listen((command) => link.send("text", [command]));
prompt.listen((command) => {
  showView("scene");
  return type(command);
});
scene.watchWidth((columns) => {
  if (columns === width) return;
  width = columns;
  describeScreen();
});

table.addEventListener("click", ({ target, detail: clicks }) => {
  const command = target.closest("[data-command]")?.dataset.command;
  // A double click's second half would land on the next round's button.
  if (!command || clicks > 1 || !type(command)) return;
  showView("scene");
  prompt.focus();
});
byId("views").addEventListener("click", ({ target }) => target.value && showView(target.value));
byId("by-hand").addEventListener("click", showTable);
byId("reconnect").addEventListener("click", ({ target }) => {
  target.hidden = true;
  link.open();
});
byId("sentences").checked = sentences.get() === true;
byId("sentences").addEventListener("change", ({ target }) => {
  sentences.set(target.checked);
  describeScreen();
});
logout.addEventListener("submit", prompt.forget);

link.open();
