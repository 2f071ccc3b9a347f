// The grid of a hundred people. Each head has its outcome's marker as well as its colour.

import { marker } from "./chart.js";
import { svg } from "./dom.js";
import { OUTCOMES } from "./library.js";
import { total } from "./metrics.js";
import { count } from "./text.js";

/** @import { Cell, Counts } from "./library.js" */

const PLACES = 100;
const [WIDTH, HEIGHT] = [26, 23];
const SHOULDERS = "M-8,9 v-1 a6,6 0 0 1 6,-6 h4 a6,6 0 0 1 6,6 v1 Z";

/**
 * One figure a row if they fit. Otherwise the places are shared out by largest remainder.
 * @param {Counts} counts
 * @param {Cell[]} cells
 */
function share(counts, cells) {
  const each = Math.max(total(counts, cells), PLACES);
  const exact = cells.map((cell) => (counts[cell] * PLACES) / each);
  const figures = exact.map(Math.floor);
  const spare = Math.min(total(counts, cells), PLACES) - figures.reduce((a, b) => a + b);
  const neediest = [...cells.keys()].sort((a, b) => (exact[b] % 1) - (exact[a] % 1));
  for (const index of neediest.slice(0, spare)) figures[index] += 1;
  return figures;
}

/**
 * Draw the rows in these cells, and return a caption that gives the scale.
 * @param {HTMLElement} holder
 * @param {Counts} counts
 * @param {Cell[]} cells
 */
export function drawPeople(holder, counts, cells) {
  const figures = share(counts, cells);
  const crowd = cells.flatMap((cell, index) => Array.from({ length: figures[index] }, () => cell));
  const people = Array.from({ length: PLACES }, (_, place) => {
    const [x, y] = [((place % 10) + 0.5) * WIDTH, (Math.floor(place / 10) + 0.5) * HEIGHT];
    const cell = crowd.at(place);
    if (!cell) return svg("circle", { cx: x, cy: y, r: 1.5, class: "vacant" });
    const body = svg("path", { d: SHOULDERS, class: cell });
    return svg("g", { transform: `translate(${x} ${y})` }, marker(cell, 0, -4.5), body);
  });
  const spoken = cells.map((cell, index) => `${OUTCOMES[cell].name}: ${figures[index]}`);
  const viewBox = `0 0 ${10 * WIDTH} ${10 * HEIGHT}`;
  const grid = { viewBox, role: "img", "aria-label": `Figures in the grid. ${spoken.join(", ")}` };
  holder.replaceChildren(svg("svg", grid, ...people));

  const rows = total(counts, cells);
  if (rows <= PLACES) return rows ? "Each figure is one row." : "There are none.";
  const unseen = cells.filter((cell, index) => counts[cell] && !figures[index]);
  const rare = unseen.length ? ` Too few to show: ${unseen.join(", ").toUpperCase()}.` : "";
  return `Each figure is 1% of ${count(rows)} rows.${rare}`;
}
