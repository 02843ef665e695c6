/** A menu for the policy that lays the mines, and checkboxes for policies to combine with it. */

import { html } from "../dom.js";
import { choice, field, group } from "../shell/controls.js";

const MOST_ROWS = 8;

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} title
 * @property {string} type
 * @property {string | number | boolean | null} default
 * @property {string[]} choices
 * @property {boolean} required
 * @property {string} help
 */

/**
 * @typedef {object} Policy
 * @property {string} name
 * @property {string} title
 * @property {string | null} summary What the policy does, or why it cannot be used.
 * @property {boolean} usable
 * @property {boolean} places
 * @property {boolean} judges Whether it can join another policy: to judge, weigh or repair.
 * @property {boolean} is_fair Whether the checkbox "Fair" stands for this policy.
 * @property {Option[]} fields
 */

/**
 * @typedef {object} Picked
 * @property {string} base
 * @property {string[]} judges
 * @property {Record<string, string>} options Their values, by keys of the form `policy.option`.
 */

/**
 * Builds the controls for choosing a policy. The checkbox "Fair" is returned separately, as `fair`,
 * because the form shows it near its top.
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
    ...bases.map(({ policy: { name, title } }) =>
      html("option", { value: name, selected: name === last.base }, title),
    ),
  );
  const summary = html("small");
  const [baseOptions, fairOptions] = [html("div"), html("div")];

  /** Shows the options of each policy that is chosen in the menu or ticked, and hides the rest. */
  function update() {
    for (const { policy, tick, options, card } of members) {
      const isBase = policy.name === base.value;
      tick.disabled = isBase;
      options.hidden = !(isBase || tick.checked) || !policy.fields.length;
      (isBase ? baseOptions : policy.is_fair ? fairOptions : card).append(options);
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
  const groups = [
    group("How the mines are laid", field("Policy", base), summary, baseOptions, fairOptions),
    others.length > 0 && group("Combine it with", ...others),
  ];
  const fair = judges.find(({ policy }) => policy.is_fair);
  const isUnusual =
    [last.base, ...last.judges].some((name) => name !== "random" && name !== fair?.policy.name) ||
    Object.keys(last.options).length > 0;
  return { groups, fair: fair?.card, isUnusual, read };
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
  const fields = policy.fields.map(({ title, help }, i) => {
    if (!help) return field(title, inputs[i]);
    const note = html("small", { id: `help-${encodeURIComponent(inputs[i].name)}` }, help);
    inputs[i].setAttribute("aria-describedby", note.id);
    return html("div", { class: "field explained" }, field(title, inputs[i]), note);
  });
  const named = { class: "fields", role: "group", "aria-label": `Options of ${policy.title}` };
  const heading = policy.is_fair && html("small", { class: "whose" }, `For ${policy.title} boards`);
  const options = html("div", named, heading, ...fields);
  const label = policy.is_fair
    ? choice(tick, policy.title, "You never have to guess: logic alone clears the board.")
    : choice(tick, policy.title, policy.summary);
  return { policy, tick, inputs, options, card: html("div", { class: "judge" }, label) };
}

/**
 * Trims an option's value. Text of several lines keeps its indentation.
 * @param {string} value
 */
function tidy(value) {
  return value.includes("\n") ? value : value.trim();
}

/**
 * The field for an option. Left empty, the option keeps its default.
 * @param {Option} option
 * @param {string} value
 */
function inputFor({ type, choices, required, default: usual }, value) {
  const blank = required ? "Required" : usual === null ? "Not set" : `${usual} (default)`;
  const values = type === "bool" ? ["true", "false"] : choices;
  // Text gets a `<textarea>`, since an `<input>` would drop the line breaks of pasted rows.
  if (type === "str" || type === "layout") {
    const rows = String(Math.min(value.split("\n").length + 1, MOST_ROWS));
    return html("textarea", { rows, wrap: "off", placeholder: blank, spellcheck: "false" });
  }
  if (!values.length) return html("input", { placeholder: blank, spellcheck: "false" });
  const items = values.map((each) => html("option", { value: each }, each));
  return html("select", {}, html("option", { value: "" }, blank), ...items);
}
