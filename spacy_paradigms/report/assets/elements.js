// Building blocks. Words only ever enter the page as text nodes, never as markup.

const overview = JSON.parse(document.getElementById("overview").textContent);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

const note = (...children) => html("span", { class: "note", dir: "ltr" }, ...children);
const word = (...parts) => html("bdi", { lang: overview.lang }, ...parts);
const address = (kind, text) => `#${kind}=${encodeURIComponent(text)}`;
const wordLink = (text) => html("a", { href: address("word", text) }, word(text));
const paradigmLink = ({ label }) => html("a", { href: address("paradigm", label) }, word(label));
const wordList = (links) => html("p", { class: "words", dir: overview.direction }, links);

const LONG_LIST = 10; // links

// Shows `draw(count)` for the first items, with a button that draws more, and one that skips them.
function growing(total, first, draw) {
  const box = html("div", {});
  const end = html("div", { tabindex: -1 });
  const skip = html("button", { type: "button", class: "skip" }, "Skip this list");
  skip.onclick = () => end.focus();
  const show = (count) => {
    const more = html("button", { type: "button" }, `Show more (${number(total - count)} left)`);
    more.onclick = () => {
      show(Math.min(2 * count, total));
      (box.querySelector(":scope > button:not(.skip)") ?? end).focus({ preventScroll: true });
    };
    const items = draw(count);
    const isLong = items.querySelectorAll("a").length > LONG_LIST;
    box.replaceChildren(...[isLong && skip, items, count < total && more, end].filter(Boolean));
  };
  show(Math.min(first, total));
  return box;
}
