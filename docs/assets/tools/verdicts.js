// Compare a rule before and after a change: in counts, in money and by each metric.

import { all, show } from "./dom.js";
import { break_even_cost, METRICS, net_saving } from "./library.js";
import { compute } from "./metrics.js";
import * as text from "./text.js";

/** @import { Outcome } from "./metrics.js" */

const BETTER = "✓ better";

/**
 * @param {number} before
 * @param {number} after
 * @param {string} better Which way is an improvement.
 */
function verdict(before, after, better) {
  const rise = after - before;
  if (Number.isNaN(rise)) return "no verdict";
  if (Math.abs(rise) <= 1e-13 * Math.max(Math.abs(before), 1)) return "= same";
  return rise > 0 === (better === "higher") ? BETTER : "✗ worse";
}

/**
 * The review costs at which the change pays.
 * @param {number} lost Fraud value, which is negative for a gain.
 * @param {number} saved Alerts, which is negative for more of them.
 */
function whenItPays(lost, saved) {
  if (Number.isNaN(lost)) return "Give both values to see whether the change pays.";
  if (!lost && !saved) return "The change makes no difference to the money.";
  if (lost <= 0 && saved >= 0) return "The change pays whatever a review costs.";
  if (lost >= 0 && saved <= 0) return "The change does not pay, whatever a review costs.";
  const cost = text.euros(break_even_cost(lost, saved));
  return `The change pays only if a review costs ${saved > 0 ? "more" : "less"} than ${cost}.`;
}

/**
 * The texts of the tile for one quantity.
 * @param {string} name
 * @param {[number, number]} sides Before and after.
 * @param {(value: number) => string} format
 * @param {[string, string]} words For a fall and for a rise.
 */
function tile(name, [before, after], format, [fell, rose]) {
  return {
    [name]: format(Math.abs(before - after)),
    [`${name}-words`]: after > before ? rose : fell,
    [`${name}-change`]: `${format(before)} → ${format(after)}`,
  };
}

/**
 * @param {HTMLElement} form
 * @param {Outcome} before
 * @param {Outcome} after
 * @param {number} cost
 */
export function showVerdicts(form, before, after, cost) {
  /** @type {(name: string, of: (side: Outcome) => number, format: typeof text.metric, better: string) => string} */
  const row = (name, of, format, better) => {
    const said = verdict(of(before), of(after), better);
    show(form, {
      [`${name}-before`]: format(of(before)),
      [`${name}-after`]: format(of(after)),
      [`${name}-verdict`]: said,
    });
    return said;
  };
  row("saving", (side) => net_saving(side.value, side.alerts, cost), text.euros, "higher");
  const votes = Object.entries(METRICS)
    .filter(([, { better }]) => better !== "neither")
    .map(([name, { better }]) => row(name, (side) => compute(name, side), text.metric, better));
  const approving = votes.filter((said) => said === BETTER).length;

  show(form, {
    ...tile("alerts", [before.alerts, after.alerts], text.count, ["alerts saved", "alerts added"]),
    ...tile("frauds", [before.tp, after.tp], text.count, ["frauds lost", "frauds gained"]),
    ...tile("value", [before.value, after.value], text.euros, [
      "fraud value lost",
      "fraud value gained",
    ]),
    money: whenItPays(before.value - after.value, before.alerts - after.alerts),
    votes: `Metrics that call it an improvement: ${approving} of ${votes.length}.`,
  });
  for (const cell of all(form, "[data-show$=-verdict]")) {
    cell.dataset.verdict = cell.textContent?.split(" ")[1];
  }
}
