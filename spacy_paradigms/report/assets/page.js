// The page: its overview, and a view for whatever the address after `#` asks for.

const PAUSE = 1000; // milliseconds after which deleting begins a new search
const search = document.getElementById("search");
const results = document.getElementById("results");

function drawOverview() {
  const { lang, forms, lexemes, paradigms } = overview;
  const put = (id, ...children) => document.getElementById(id).append(...children);
  if (lang !== "xx" && /^[a-z]{2,3}$/.test(lang)) {
    const name = new Intl.DisplayNames("en", { type: "language" }).of(lang);
    document.title = document.querySelector("h1").textContent = `${name} paradigms`;
  }
  put("totals", Object.entries({ form: forms, lexeme: lexemes, paradigm: paradigms.length })
    .map(([noun, count]) => counted(count, noun)).join(" · "));
  if (!paradigms.length) {
    for (const id of ["coverage", "tree"]) document.getElementById(id).parentNode.remove();
    put("paradigms", html("p", {}, "No word in this table shows inflection."));
    return;
  }
  put("paradigms", growing(paradigms.length, 24, (count) =>
    html("div", { class: "cards" }, paradigms.slice(0, count).map(paradigmCard))));
  put("coverage", coverageChart());
  put("tree", growing(paradigms.length, 24, treeChart));
}

// Each step of the history that was left, by its `history.state`, with the reader's place in it.
const visited = new Map();
let step;
let typing = null; // the last keystroke's text and time, until the search is over

function show(panels) {
  const asked = new URLSearchParams(location.hash.slice(1));
  const query = asked.get("paradigm") ?? asked.get("word");
  if (!typing) search.value = query ?? "";
  panels ??= query === null ? [] : answer(query.trim(), asked.has("paradigm"));
  results.replaceChildren(...panels);

  const links = [...results.querySelectorAll(".heading a")].map(({ hash }) => hash);
  const labels = [...results.querySelectorAll("h3")].map((h) => address("paradigm", h.textContent));
  for (const leaf of document.querySelectorAll(".tree a")) {
    leaf.ariaCurrent = [...links, ...labels].includes(leaf.hash) ? "true" : null;
  }
}

function leave() {
  visited.set(step, { panels: [...results.children], top: scrollY, focused: document.activeElement });
}

function go(hash, isNewStep) {
  if (isNewStep) leave();
  history[isNewStep ? "pushState" : "replaceState"]((step = Math.random()), "", hash);
  show();
}

function showResults() {
  scrollTo(0, 0);
  results.focus({ preventScroll: true });
}

function onInput() {
  const text = search.value;
  const goesOn = typing && (text.startsWith(typing.text) ||
    (typing.text.startsWith(text) && Date.now() - typing.time < PAUSE));
  typing = { text, time: Date.now() };
  go(address("word", text), !goesOn);
}

function onClick(event) {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hash === "#legend") return document.getElementById("legend").focus();
  typing = null;
  if (link.hash !== location.hash) go(link.hash, true);
  showResults();
}

function onHistoryMove({ state }) {
  leave();
  typing = null;
  const place = visited.get(state);
  if (!place) {
    go(location.href, false);
    return showResults();
  }
  step = state;
  show(place.panels);
  place.focused.focus({ preventScroll: true });
  scrollTo(0, place.top);
}

function onSubmit() {
  typing = null;
  go(address("word", search.value), !location.hash);
}

document.onkeydown = (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    typing = null;
    search.focus();
    search.select();
  }
};
search.form.addEventListener("submit", (event) => event.preventDefault());
history.scrollRestoration = "manual";
drawOverview();

const loading = document.getElementById("loading");
await loadLexicon((share) => (loading.textContent = `Loading the words… ${percent(share)}`));
loading.remove();
[search.oninput, search.form.onsubmit] = [onInput, onSubmit];
[document.onclick, window.onpopstate] = [onClick, onHistoryMove];
go(search.value ? address("word", search.value) : location.href, false); // typed while loading
