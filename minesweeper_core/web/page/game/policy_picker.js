/** Choosing a policy: one that lays the mines, and ticks for what else must hold. */

import { html } from "../dom.js";
import { choice, field, group } from "../shell/controls.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} type
 * @property {string | number | boolean | null} default
 * @property {string[]} choices
 * @property {boolean} required
 */

/**
 * @typedef {object} Policy
 * @property {string} name
 * @property {string | null} summary Or why it cannot be used.
 * @property {boolean} usable
 * @property {boolean} places
 * @property {boolean} judges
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
      options: Object.fromEntries(given.map(({ name, value }) => [name, value.trim()])),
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
    others.length > 0 && group("The board must also pass", ...others),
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
    return Object.assign(inputFor(option), { name, value: last.options[name] ?? "" });
  });
  const fields = inputs.map((input, i) => field(policy.fields[i].name, input));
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
 * Left empty, an option keeps its default.
 * @param {Option} option
 */
function inputFor({ type, choices, required, default: usual }) {
  const blank = required ? "Required" : usual === null ? "Not set" : `${usual} (default)`;
  const values = type === "bool" ? ["true", "false"] : choices;
  if (!values.length) return html("input", { placeholder: blank, spellcheck: "false" });
  const items = values.map((value) => html("option", { value }, value));
  return html("select", {}, html("option", { value: "" }, blank), ...items);
}
