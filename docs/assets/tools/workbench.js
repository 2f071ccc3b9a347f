// The rule workbench: what a change to a rule saves and loses, and which metrics approve.

import { notOffered } from "./address.js";
import { all, find, show } from "./dom.js";
import { drawFloors } from "./floors.js";
import { outcome } from "./metrics.js";
import { Slider } from "./slider.js";
import * as text from "./text.js";
import { enter, start, table } from "./tool.js";
import { showVerdicts } from "./verdicts.js";

/** @import { Problems, Values } from "./fields.js" */
/** @typedef {import("./metrics.js").Outcome & {floor: number | null}} Stop */

/** @type {{frauds: number, genuine: number, stops: [number | null, number, number, number][]}} */
const data = await table("workbench");
/** @type {Stop[]} The first has no floor. */
const stops = data.stops.map(([floor, ...caught]) => ({ floor, ...outcome(data, ...caught) }));
const names = stops.map(({ floor }) => `${floor ?? "none"}`);

const form = find(document, "#workbench", HTMLFormElement);
const ruleField = find(form, "[name=rule]", HTMLSelectElement);
const floorField = find(form, "[name=floor]", HTMLInputElement);
const usualFloor = floorField.value;
const chart = find(form, "[data-chart=floors]", HTMLElement);
const slider = new Slider(chart, (index) => enter(floorField, names[index]));

/** @param {number} cost */
function drawKaggle(cost) {
  const index = names.indexOf(floorField.value);
  const now = stops[index];
  const rule = now.floor === null ? "V14 < -4" : `V14 < -4 AND Amount > ${now.floor}`;
  const kept = `${text.counted(now.alerts, "alert")}, ${text.counted(now.tp, "fraud")} caught`;
  show(form, { rule });
  slider.set(drawFloors(chart, stops, now), index, `Floor ${names[index]}: ${kept}`);
  showVerdicts(form, stops[0], now, cost);
}

/** @param {Values} values */
function drawOwn({ frauds, genuine, tp0, fp0, value0, tp1, fp1, value1, cost }) {
  const totals = { frauds, genuine };
  showVerdicts(form, outcome(totals, tp0, fp0, value0), outcome(totals, tp1, fp1, value1), cost);
}

start(form, {
  settle() {
    for (const part of all(form, "[data-rule]")) {
      part.hidden = part.dataset.rule !== ruleField.value;
      part.toggleAttribute("disabled", part.hidden);
    }
    const given = floorField.value;
    if (names.includes(given)) return;
    floorField.value = usualFloor;
    return notOffered("floor", given);
  },
  check(values) {
    /** @type {Problems} */
    const problems = {};
    for (const [side, when] of ["before", "after"].entries()) {
      if (values[`tp${side}`] > values.frauds) {
        problems[`tp${side}`] = `TP ${when} cannot be more than all frauds.`;
      }
      if (values[`fp${side}`] > values.genuine) {
        problems[`fp${side}`] = `FP ${when} cannot be more than all genuine rows.`;
      }
      if (values[`tp${side}`] === 0 && values[`value${side}`] > 0) {
        problems[`value${side}`] = `The value ${when} must be 0, since no fraud is caught.`;
      }
    }
    return problems;
  },
  draw: (values) => (ruleField.value === "own" ? drawOwn(values) : drawKaggle(values.cost)),
});
