// The command line and its history.

import { byId, remembered } from "./dom.js";

const LONGEST_HISTORY = 200;
// Evennia's commands that take a password, with their short forms.
const SECRET = /^(co|con|conn|connect|cr|cre|create|@?password|@?userpassword)\s+\S+[\s=]+\S/i;

const input = byId("command");
const stored = remembered("sessionStorage", "history", []);
let history = stored.get();
let place = history.length;
let draft = "";

/** A command as it may be shown. */
export const masked = (command) => (SECRET.test(command) ? `${command.split(/\s/)[0]} ...` : command);

export function forget() {
  stored.set([]);
}

function keep(typed) {
  if (typed !== history.at(-1) && !SECRET.test(typed)) {
    history = [...history, typed].slice(-LONGEST_HISTORY);
    stored.set(history);
  }
  place = history.length;
}

function recall(event, step) {
  // Inside a pose that is being written, the arrows move the caret.
  const edge = step < 0 ? input.selectionStart === 0 : input.selectionEnd === input.value.length;
  const oneLine = input.scrollHeight < 2 * parseFloat(getComputedStyle(input).lineHeight);
  const next = place + step;
  if (!(edge || oneLine || input.value === history[place])) return;
  if (next < 0 || next > history.length) return;
  event.preventDefault();
  if (place === history.length) draft = input.value;
  place = next;
  input.value = history[place] ?? draft;
}

/** `send` returns whether the command went. If it did not, it stays in the line. */
export function listen(send) {
  const form = byId("prompt");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    if (typed && send(typed.replaceAll("\n", "%r"))) {
      keep(typed);
      input.value = "";
    }
    input.focus();
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || event.shiftKey) return;
    if (event.key === "ArrowUp") recall(event, -1);
    if (event.key === "ArrowDown") recall(event, 1);
    if (event.key === "Enter") {
      event.preventDefault();
      form.requestSubmit();
    }
  });
}

/** Put the focus where the next move is made, without raising a phone's keyboard. */
export function focus() {
  (matchMedia("(pointer: coarse)").matches ? byId("answers") : input).focus();
}
