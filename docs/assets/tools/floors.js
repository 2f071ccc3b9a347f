// The workbench's chart: how much of the rule's catch is left as the amount floor rises.

import { label, line, marker, paint, scale, xAxis, yAxis } from "./chart.js";
import { svg } from "./dom.js";
import { handle } from "./slider.js";
import * as text from "./text.js";

/** @import { Stop } from "./workbench.js" */

const [TOP, BOTTOM, HEIGHT] = [50, 210, 264];
const NO_FLOOR = -0.6; // its place on the axis, to the left of 0
const SERIES = /** @type {const} */ ([
  ["value", "Fraud value"],
  ["tp", "Frauds"],
  ["fp", "False alerts"],
]);

/**
 * @param {"value" | "tp" | "fp"} part
 * @param {number} x
 * @param {number} y
 */
function mark(part, x, y) {
  if (part !== "value") return marker(part, x, y, 1.2);
  const disc = svg("circle", { cx: x, cy: y, r: 8, class: "best" });
  return svg("g", {}, disc, label("€", x, y + 4, "middle", "title"));
}

/**
 * Draw the chart, and return the pixel of each stop.
 * @param {HTMLElement} holder
 * @param {Stop[]} stops
 * @param {Stop} now
 */
export function drawFloors(holder, stops, now) {
  const [left, right] = [42, holder.clientWidth - 14];
  const highest = stops[stops.length - 1].floor ?? 0;
  const along = scale([NO_FLOOR, highest], [left, right], Math.log1p);
  const y = scale([0, 1], [BOTTOM, TOP]);
  /** @param {Stop} stop */
  const x = (stop) => along(stop.floor ?? NO_FLOOR);
  /** @type {(stop: Stop, part: "value" | "tp" | "fp") => number} */
  const kept = (stop, part) => stop[part] / stops[0][part];
  /** @param {number} floor */
  const name = (floor) => (floor === NO_FLOOR ? "none" : `€${text.tick(floor)}`);
  const keyWidth = Math.min(holder.clientWidth / 3, 150);

  paint(holder, HEIGHT, [
    ...xAxis(along, [NO_FLOOR, 1, 10, 100, 1000], () => "", [BOTTOM, TOP]),
    ...[NO_FLOOR, 1, 10, 100, 1000].map((at) => label(name(at), along(at), BOTTOM + 35, "middle")),
    ...yAxis(y, [0, 0.5, 1], (share) => `${100 * share}%`, [left, right]),
    label("Amount floor (log)", (left + right) / 2, HEIGHT - 3, "middle"),
    ...SERIES.map(([part]) =>
      line(stops.map((stop) => [x(stop), y(kept(stop, part))]), `curve ${part}`),
    ),
    handle(x(now), [BOTTOM, TOP], BOTTOM + 9),
    ...SERIES.flatMap(([part, title], place) => [
      mark(part, x(now), y(kept(now, part))),
      mark(part, place * keyWidth + 9, 16),
      label(title, place * keyWidth + 22, 13, "start"),
      label(`${text.percent(kept(now, part))} kept`, place * keyWidth + 22, 27, "start", "title"),
    ]),
  ]);
  return stops.map(x);
}
