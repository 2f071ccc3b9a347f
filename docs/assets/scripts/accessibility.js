// Two things that the theme leaves out for readers who use a keyboard or a screen reader.

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

// Code and tables that scroll sideways must be able to take the focus.
const watcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
  }
});
// The theme wraps each table only once the page is parsed, which is after this module has run.
addEventListener("DOMContentLoaded", () => {
  const blocks = document.querySelectorAll(".md-typeset__scrollwrap, .md-typeset pre > code");
  for (const block of blocks) watcher.observe(block);
});
