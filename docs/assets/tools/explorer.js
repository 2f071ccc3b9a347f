// The threshold explorer: what six models do on the Kaggle test rows at each threshold.

import { notOffered } from "./address.js";
import { drawCurves } from "./curves.js";
import { find, show } from "./dom.js";
import { net_saving } from "./library.js";
import { CELLS, compute, outcome } from "./metrics.js";
import { drawScores } from "./scores.js";
import { Slider } from "./slider.js";
import * as text from "./text.js";
import { enter, start, table } from "./tool.js";

/** @typedef {import("./metrics.js").Outcome & {threshold: number}} Stop */
/**
 * @typedef {object} Model
 * @property {number} chosen The threshold that the validation rows gave.
 * @property {number[][]} stops Threshold, TP, FP and value caught, from flagging nothing down.
 * @property {number[][]} frauds Each fraud's score and amount.
 * @property {number[]} bars Genuine rows in even steps of log-odds, lowest score to highest.
 */

/** @type {{frauds: number, genuine: number, value: number, models: Record<string, Model>}} */
const data = await table("explorer");
const form = find(document, "#explorer", HTMLFormElement);
const modelField = find(form, "[name=model]", HTMLSelectElement);
const thresholdField = find(form, "[name=threshold]", HTMLInputElement);
const scores = find(form, "[data-chart=scores]", HTMLElement);

const model = () => data.models[modelField.value];

/** @returns {Stop[]} From the lowest threshold to the highest, as on the chart. */
function stops() {
  return model()
    .stops.map(([threshold, tp, fp, value]) => ({ threshold, ...outcome(data, tp, fp, value) }))
    .reverse();
}

/**
 * The highest net saving within the capacity. Of equals, the one with the fewest alerts.
 * @param {Stop[]} offered
 * @param {(stop: Stop) => number} saving
 * @param {number} capacity NaN for no limit.
 */
function bestOf(offered, saving, capacity) {
  return offered
    .filter((stop) => !(stop.alerts > capacity))
    .reduce((best, stop) => (saving(stop) >= saving(best) ? stop : best));
}

/** @param {Stop} stop */
function describe({ threshold, alerts, tp }) {
  if (!alerts) return "by flagging nothing";
  return `at ${threshold}: ${text.counted(alerts, "alert")}, ${text.counted(tp, "fraud")} caught`;
}

const slider = new Slider(scores, (index) => enter(thresholdField, `${stops()[index].threshold}`));

// One model's threshold means nothing on another's scale. An empty field is the chosen one.
modelField.addEventListener("input", () => (thresholdField.value = ""));

start(form, {
  settle() {
    const given = thresholdField.value;
    if (!given || stops().some((stop) => stop.threshold === Number(given))) return;
    thresholdField.value = "";
    return notOffered("threshold", given);
  },
  draw({ cost, capacity }) {
    const offered = stops();
    /** @param {Stop} stop */
    const saving = (stop) => net_saving(stop.value, stop.alerts, cost);
    /** @param {number} threshold */
    const place = (threshold) => offered.findIndex((stop) => stop.threshold === threshold);
    const index = place(Number(thresholdField.value || model().chosen));
    const [now, chosen] = [offered[index], offered[place(model().chosen)]];
    const best = bestOf(offered, saving, capacity);
    /** @param {Stop} stop */
    const over = (stop) => (stop.alerts > capacity ? " (over capacity)" : "");

    show(form, {
      ...Object.fromEntries(CELLS.map((cell) => [cell, text.count(now[cell])])),
      threshold: `${now.threshold}`,
      alerts: text.count(now.alerts),
      over: over(now),
      precision: text.metric(compute("precision", now)),
      recall: text.metric(compute("recall", now)),
      false_positive_rate: text.metric(compute("false_positive_rate", now)),
      value: text.euros(now.value),
      saving: text.euros(saving(now)),
      best: describe(best),
      "best-saving": text.euros(saving(best)),
      chosen: describe(chosen) + over(chosen),
      "chosen-saving": text.euros(saving(chosen)),
    });
    for (const [name, stop] of Object.entries({ best, chosen })) {
      const button = find(form, `[data-go=${name}]`, HTMLElement);
      button.onclick = () => enter(thresholdField, `${stop.threshold}`);
    }
    const pixels = drawScores(scores, model(), offered, now, best);
    slider.set(pixels, index, `Threshold ${describe(now)}`);
    drawCurves(form, offered, { now, best, saving, capacity, fraudValue: data.value });
  },
});
