// Keep a form's fields in the page's address, so that a case can be shared.

import { all } from "./dom.js";

/** @param {HTMLFormElement} form */
function fields(form) {
  return /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all(form, "[name]"));
}

/** @param {HTMLFormElement} form */
export function snapshot(form) {
  return new URLSearchParams(fields(form).map(({ name, value }) => [name, value]));
}

/**
 * Set the fields that a query names, and describe each choice in it that the form lacks.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} query
 */
export function fill(form, query) {
  const refused = [];
  for (const field of fields(form)) {
    const value = query.get(field.name);
    if (value === null) continue;
    if ("options" in field && ![...field.options].some((option) => option.value === value)) {
      refused.push(notOffered(field.name, value));
    } else {
      field.value = value;
    }
  }
  return refused;
}

/**
 * @param {string} name
 * @param {string} value
 */
export function notOffered(name, value) {
  return `The link’s ${name}, “${value}”, is not on offer, so the usual one is shown.`;
}

/**
 * This page's address, with each field that differs from its default.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} defaults
 */
export function addressOf(form, defaults) {
  const address = new URL(location.href);
  for (const { name, value } of fields(form)) {
    if (value === defaults.get(name)) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  return address;
}
