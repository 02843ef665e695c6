/** Choosing a policy: one that lays the mines, and ticks for what else must hold. */

import { html } from "../dom.js";
import { choice, field, group } from "../shell/controls.js";

const MOST_ROWS = 8;

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} type
 * @property {string | number | boolean | null} default
 * @property {string[]} choices
 * @property {boolean} required
 * @property {string} help
 */

/**
 * @typedef {object} Policy
 * @property {string} name
 * @property {string | null} summary Or why it cannot be used.
 * @property {boolean} usable
 * @property {boolean} places
 * @property {boolean} judges Whether it can join another policy: to judge, weigh or repair.
 * @property {boolean} is_fair Whether this is the one that the tick "Fair" stands for.
 * @property {Option[]} fields
 */

/**
 * @typedef {object} Picked
 * @property {string} base
 * @property {string[]} judges
 * @property {Record<string, string>} options Each under `policy.option`.
 */

/**
 * `fair` is the one tick that the form shows apart, near its top.
 * @param {Policy[]} policies
 * @param {Picked} last
 */
export function policyPicker(policies, last) {
  const members = policies.map((policy) => memberOf(policy, last));
  const bases = members.filter(({ policy }) => policy.places || !policy.usable);
  const judges = members.filter(({ policy }) => policy.judges);
  const base = html(
    "select",
    {},
    ...bases.map(({ policy: { name } }) =>
      html("option", { value: name, selected: name === last.base }, name),
    ),
  );
  const summary = html("small");
  const baseOptions = html("div");

  /** A policy's options are shown once: under the menu if it is chosen there, else at its tick. */
  function update() {
    for (const { policy, tick, options, card } of members) {
      const isBase = policy.name === base.value;
      tick.disabled = isBase;
      options.hidden = !(isBase || tick.checked) || !policy.fields.length;
      (isBase ? baseOptions : card).append(options);
      if (isBase) summary.textContent = policy.summary;
    }
  }

  /** @returns {Picked} */
  function read() {
    const ticked = judges.filter(({ tick }) => tick.checked && !tick.disabled);
    const inputs = members.flatMap((member) => (member.options.hidden ? [] : member.inputs));
    const given = inputs.filter(({ value }) => value.trim());
    return {
      base: base.value,
      judges: ticked.map(({ policy }) => policy.name),
      options: Object.fromEntries(given.map(({ name, value }) => [name, tidy(value)])),
    };
  }

  for (const control of [base, ...judges.map(({ tick }) => tick)]) {
    control.addEventListener("change", update);
  }
  update();
  const others = judges.filter(({ policy }) => !policy.is_fair).map(({ card }) => card);
  const element = html(
    "div",
    { class: "policies" },
    group("How the mines are laid", field("Policy", base), summary, baseOptions),
    others.length > 0 && group("Combine it with", ...others),
  );
  return { element, fair: judges.find(({ policy }) => policy.is_fair)?.card, read };
}

/**
 * @param {Policy} policy
 * @param {Picked} last
 */
function memberOf(policy, last) {
  const checked = policy.judges && last.judges.includes(policy.name);
  const tick = html("input", { type: "checkbox", checked });
  const inputs = policy.fields.map((option) => {
    const name = `${policy.name}.${option.name}`;
    const value = last.options[name] ?? "";
    return Object.assign(inputFor(option, value), { name, value });
  });
  const fields = policy.fields.map(({ name, help }, i) => {
    if (!help) return field(name, inputs[i]);
    const note = html("small", { id: `help-${encodeURIComponent(inputs[i].name)}` }, help);
    inputs[i].setAttribute("aria-describedby", note.id);
    return html("div", { class: "field explained" }, field(name, inputs[i]), note);
  });
  const options = html("div", { class: "fields" }, ...fields);
  const label = policy.is_fair
    ? choice(
        tick,
        "Fair",
        `You never have to guess: logic alone clears the board (${policy.name}).`,
      )
    : choice(tick, policy.name, policy.summary);
  return { policy, tick, inputs, options, card: html("div", { class: "judge" }, label) };
}

/**
 * Text of several lines keeps its indentation.
 * @param {string} value
 */
function tidy(value) {
  return value.includes("\n") ? value : value.trim();
}

/**
 * Left empty, an option keeps its default.
 * @param {Option} option
 * @param {string} value
 */
function inputFor({ type, choices, required, default: usual }, value) {
  const blank = required ? "Required" : usual === null ? "Not set" : `${usual} (default)`;
  const values = type === "bool" ? ["true", "false"] : choices;
  // An input would drop the line ends of a pasted picture.
  if (type === "str" || type === "layout") {
    const rows = String(Math.min(value.split("\n").length + 1, MOST_ROWS));
    return html("textarea", { rows, wrap: "off", placeholder: blank, spellcheck: "false" });
  }
  if (!values.length) return html("input", { placeholder: blank, spellcheck: "false" });
  const items = values.map((each) => html("option", { value: each }, each));
  return html("select", {}, html("option", { value: "" }, blank), ...items);
}
