// The page: paradigm cards, and whatever the address after `#` asks for.

const AFFIXES_ON_A_CARD = 6;
const search = document.getElementById("search");
const results = document.getElementById("results");

const panel = (...children) => html("article", { class: "panel" }, ...children);
const list = (items) => html("ul", { dir: overview.direction }, items);
const heading = (title, remark) =>
  html("div", { class: "heading", dir: overview.direction }, html("h3", {}, title), remark);

function affixBars({ affixes, size }, limit) {
  return list(affixes.slice(0, limit).map(([affix, lexemes]) => {
    const bar = html(
      "li",
      { class: "bar", title: `${number(lexemes)} of ${counted(size, "lexeme")}` },
      html("bdi", { lang: overview.lang, dir: overview.direction }, overview.affixes[affix][2]),
      note(percent(lexemes / size)),
    );
    bar.style.setProperty("--share", `${(100 * lexemes) / size}%`);
    return bar;
  }));
}

function paradigmCard(paradigm) {
  const { label, affixes, size, examples } = paradigm;
  const rest = affixes.length - AFFIXES_ON_A_CARD;
  const more = html("a", { href: address("paradigm", label) }, `and ${number(rest)} more`);
  return panel(
    heading(paradigmLink(paradigm), note(counted(size, "lexeme"))),
    affixBars(paradigm, AFFIXES_ON_A_CARD),
    rest > 0 && html("p", { class: "note rest" }, more),
    wordList(examples.map(wordLink)),
  );
}

function paradigmPanel(paradigm) {
  const members = membersOf(paradigm);
  const relatives = relativesOf(paradigm, 6);
  return panel(
    heading(word(paradigm.label), note(`paradigm of ${counted(paradigm.size, "lexeme")}`)),
    growing(paradigm.affixes.length, 30, (count) => affixBars(paradigm, count)),
    html("h4", {}, "Members, most frequent first"),
    growing(members.length, 60, (count) => wordList(members.slice(0, count).map(wordLink))),
    relatives.length > 0 && [html("h4", {}, "Related"), wordList(relatives.map(paradigmLink))],
  );
}

function lexemePanel({ base, paradigm, forms, hits }) {
  const row = (form) => html(
    "li",
    { class: form.count === null ? "form predicted" : "form", "aria-current": hits.includes(form) },
    word(html("b", {}, form.prefix), form.stem, html("b", {}, form.suffix)),
    note(form.count === null ? "predicted" : form.count ? number(form.count) : "seen"),
  );
  const remark = paradigm ? note("paradigm ", paradigmLink(paradigm)) : note("no paradigm");
  return panel(heading(word(base), remark), list(forms.map(row)));
}

function nothingFound(query) {
  const similar = completions(query, 30);
  return panel(
    html("p", {}, word(query), " is not in the table."),
    similar.length > 0 && [html("h4", {}, "Words that begin so"), wordList(similar.map(wordLink))],
  );
}

function show(query, onlyParadigms) {
  const wanted = key(query);
  const exact = overview.paradigms.filter(({ label }) => label === query);
  const named = exact.length ? exact : overview.paradigms.filter((p) => key(p.label) === wanted);
  const found = query && !onlyParadigms ? find(query) : [];
  const panels = [...found.map(lexemePanel), ...named.map(paradigmPanel)];
  results.replaceChildren(...(panels.length || !query ? panels : [nothingFound(query)]));

  const shown = [...named, ...found.map(({ paradigm }) => paradigm)].filter(Boolean);
  const addresses = shown.map(({ label }) => address("paradigm", label));
  for (const leaf of document.querySelectorAll(".tree a")) {
    leaf.ariaCurrent = addresses.includes(leaf.getAttribute("href")) ? "true" : null;
  }
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  search.value = asked.get("paradigm") ?? asked.get("word") ?? "";
  show(search.value.trim(), asked.has("paradigm"));
}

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
    document.querySelector("aside").remove();
    put("paradigms", html("p", {}, "No word in this table shows inflection."));
    return;
  }
  put("paradigms", growing(paradigms.length, 24, (count) =>
    html("div", { class: "cards" }, paradigms.slice(0, count).map(paradigmCard))));
  put("coverage", coverageChart());
  put("tree", growing(paradigms.length, 24, treeChart));
}

search.oninput = () => {
  history.replaceState(null, "", address("word", search.value));
  show(search.value.trim(), false);
};
search.form.onsubmit = (event) => event.preventDefault();
document.onkeydown = (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
    search.select();
  }
};
window.onhashchange = () => {
  followAddress();
  window.scrollTo(0, 0);
  results.focus({ preventScroll: true });
};

drawOverview();
followAddress();
