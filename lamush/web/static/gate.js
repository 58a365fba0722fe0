// Signing up and logging in, with the same commands that a MUD client would send.

import { byId } from "./dom.js";

const form = byId("entry");
const refusal = byId("refusal");
let send;
let waiting = null; // a command typed before the link was ready
let asked = false;

function command(verb) {
  const [name, password] = [byId("name").value.trim(), byId("password").value];
  return `${verb} "${name}" ${password}`;
}

export function listen(sender) {
  send = sender;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    refusal.textContent = "";
    if (`${byId("name").value}${byId("password").value}`.includes('"')) {
      refusal.textContent = 'A name or password cannot hold a double quote (").';
      return;
    }
    waiting = command(event.submitter.value);
    flush();
  });
}

function flush() {
  asked = send(waiting);
  if (asked) waiting = null;
}

/** Take some text that came before the login. Returns whether it was an answer to the form. */
export function hear(text) {
  if (!asked) {
    if (waiting) flush();
    return false;
  }
  // Evennia's own `create`, in a host game, asks to confirm and then leaves the login to us.
  if (text.includes("[Y]/N")) send("y");
  else if (text.includes("You can now log")) send(command("connect"));
  else refusal.textContent = text.trim();
  return true;
}

/** A new connection's welcome is no answer to what was asked on the old one. */
export function abandon() {
  asked = false;
}

export function reset() {
  asked = false;
  byId("password").value = refusal.textContent = "";
}
