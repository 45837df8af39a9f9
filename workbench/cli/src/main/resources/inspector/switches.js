// The controls for faults and parts. The server holds their state.
import { byId, make } from "./dom.js";

const ROLES = ["naive", "mine", "reference"];
const NOT_SCRIPTED = "Off, because only the scripted provider fails on demand. Start with --model scripted to use them.";

const pane = byId("switches");

/** `change` is given `{faults, parts}`, the whole wanted state. */
export function setUpSwitches(change) {
  pane.onchange = () => change(chosen());
  byId("recompile").onclick = () => change(chosen());
  byId("reset-switches").onclick = () => change({});
}

function chosen() {
  const checked = (id) => [...byId(id).querySelectorAll(":checked")];
  return {
    faults: checked("faults").map((input) => input.value),
    parts: Object.fromEntries(checked("parts").map((input) => [input.name, input.value])),
  };
}

export function showSwitches({ scripted, faults, parts }) {
  const focused = pane.contains(document.activeElement) && document.activeElement.id;
  byId("faults").replaceChildren(...faults.map((fault) => faultSwitch(fault, scripted)));
  byId("parts").replaceChildren(...parts.map(partSwitch));
  const effects = faults.filter((fault) => fault.on).map((fault) => fault.effect);
  byId("faults-note").textContent = scripted ? effects.join("\n") || "None is on." : NOT_SCRIPTED;
  byId("recompile").hidden = !parts.some((part) => part.role === "mine");
  if (focused) byId(focused).focus();
}

const choice = (label, title, input) => make("label.choice", { title }, make("input", input), label);

const faultSwitch = ({ id, label, effect, on }, scripted) =>
  choice(label, effect, { type: "checkbox", id: `fault-${id}`, value: id, checked: on, disabled: !scripted });

function partSwitch({ id, title, role, started }) {
  const option = (value) => {
    const disabled = value === "mine" && !started;
    const input = { type: "radio", id: `${id}-${value}`, name: id, value, checked: value === role, disabled };
    return choice(value, disabled ? `Begin with ./lab start ${id}` : title, input);
  };
  return make("div.part", { role: "radiogroup", ariaLabel: id }, make("span", id), make("div.roles", ...ROLES.map(option)));
}
