// The explorer's main chart: every fraud, and a histogram of genuine rows, along the scores.

import { label, line, marker, paint, scale, xAxis, yAxis } from "./chart.js";
import { diamond } from "./curves.js";
import { svg } from "./dom.js";
import { handle } from "./slider.js";
import * as text from "./text.js";

/** @import { Model, Stop } from "./explorer.js" */

const TICKS = [0.00001, 0.0001, 0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999];
const [TOP, MIDDLE, BOTTOM, HEIGHT] = [16, 118, 202, 238];

/** @param {number} score */
const logOdds = (score) => Math.log(score / (1 - score));

/**
 * Draw the chart, and return the pixel of each stop.
 * @param {HTMLElement} holder
 * @param {Model} model
 * @param {Stop[]} stops
 * @param {Stop} now
 * @param {Stop} best
 */
export function drawScores(holder, model, stops, now, best) {
  const [left, right] = [36, holder.clientWidth - 14];
  // The last stop lies above every score. It has no log-odds, and gets the right-hand edge.
  const [low, high] = [stops[0].threshold, stops[stops.length - 2].threshold];
  const along = scale([low, high], [left + 6, right - 14], logOdds);
  /** @param {number} score */
  const x = (score) => Math.min(along(score), right);
  const byAmount = scale([0, 2000], [MIDDLE - 14, TOP + 10], Math.log1p);
  const byCount = scale([0, 60000], [BOTTOM, MIDDLE + 18], Math.log1p);
  const cut = x(now.threshold);

  const step = (x(high) - x(low)) / model.bars.length;
  const bars = model.bars.flatMap((rows, index) => {
    const from = x(low) + index * step;
    const to = from + step - 1;
    const split = Math.min(Math.max(cut, from), to);
    const size = { y: byCount(rows), height: BOTTOM - byCount(rows) };
    return [
      svg("rect", { ...size, x: from, width: split - from, class: "tn" }),
      svg("rect", { ...size, x: split, width: to - split, class: "fp" }),
    ];
  });
  const frauds = model.frauds.map(([score, amount]) =>
    marker(score >= now.threshold ? "tp" : "fn", x(score), byAmount(amount), 0.95),
  );
  let last = -Infinity;
  const ticks = TICKS.filter((tick) => {
    if (tick < low || tick > high || x(tick) - last < 50) return false;
    last = x(tick);
    return true;
  });
  const bestX = x(best.threshold);

  paint(holder, HEIGHT, [
    svg("rect", { x: cut, y: TOP, width: right - cut, height: BOTTOM - TOP, class: "flagged" }),
    ...xAxis(x, ticks, String, [BOTTOM, TOP]),
    ...yAxis(byAmount, [0, 30, 1000], (amount) => `€${text.tick(amount)}`, [left, right]),
    ...yAxis(byCount, [0, 100, 10000], text.tick, [left, right]),
    ...bars,
    line([[bestX, BOTTOM], [bestX, TOP]], "guide"),
    ...frauds,
    label("Each fraud, by amount", left, TOP - 5, "start", "title"),
    label("Genuine rows (log)", left, MIDDLE + 13, "start", "title"),
    label("Score, stretched near 0 and 1", (left + right) / 2, HEIGHT - 4, "middle"),
    diamond(bestX, BOTTOM),
    handle(cut, [BOTTOM, TOP], MIDDLE + 30),
  ]);
  return stops.map((stop) => x(stop.threshold));
}
