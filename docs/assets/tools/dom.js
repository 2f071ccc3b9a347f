// Find, make and fill elements. Text always goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Put each text into the elements whose `data-show` is its key.
 * @param {ParentNode} parent
 * @param {Record<string, string>} texts
 */
export function show(parent, texts) {
  for (const slot of all(parent, "[data-show]")) {
    const text = texts[slot.dataset.show ?? ""];
    // A screen reader repeats a live region whenever it is written to.
    if (text !== undefined && text !== slot.textContent) slot.textContent = text;
  }
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}
