// A chart that is also a slider: drag, tap or use the keys to move between its stops.

import { svg } from "./dom.js";

/** @type {Record<string, number>} */
const STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

export class Slider {
  /** @type {number[]} */
  #pixels = [];
  #index = 0;
  #element;

  /**
   * @param {HTMLElement} element
   * @param {(index: number) => void} move
   */
  constructor(element, move) {
    this.#element = element;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const x = event.clientX - element.getBoundingClientRect().left;
      const gaps = this.#pixels.map((pixel) => Math.abs(pixel - x));
      move(gaps.indexOf(Math.min(...gaps)));
    };
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      // A finger may be about to scroll the page, so it counts once it moves sideways or lifts.
      if (event.pointerType !== "touch") follow(event);
    });
    element.addEventListener("pointermove", (event) => {
      const scrolling = Math.abs(event.movementY) > Math.abs(event.movementX);
      if (event.pointerType === "touch" && scrolling) return;
      if (element.hasPointerCapture(event.pointerId)) follow(event);
    });
    element.addEventListener("pointerup", (event) => {
      if (element.hasPointerCapture(event.pointerId)) follow(event);
    });
    element.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      move(Math.min(Math.max(this.#index + STEPS[event.key], 0), this.#pixels.length - 1));
    });
  }

  /**
   * @param {number[]} pixels Where each stop is, from left to right.
   * @param {number} index The current stop.
   * @param {string} spoken What a screen reader says of it.
   */
  set(pixels, index, spoken) {
    this.#pixels = pixels;
    this.#index = index;
    const states = { min: 0, max: pixels.length - 1, now: index, text: spoken };
    for (const [name, value] of Object.entries(states)) {
      this.#element.setAttribute(`aria-value${name}`, `${value}`);
    }
  }
}

/**
 * The line that the reader drags, with a grip.
 * @param {number} x
 * @param {[number, number]} span The line's bottom and top.
 * @param {number} y The height of the grip.
 */
export function handle(x, [bottom, top], y) {
  return svg(
    "g",
    { class: "handle", transform: `translate(${x} ${y})` },
    svg("line", { y1: top - y, y2: bottom - y }),
    svg("circle", { r: 12 }),
    svg("path", { d: "M-3,-4 -7,0 -3,4 M3,-4 7,0 3,4" }),
  );
}
