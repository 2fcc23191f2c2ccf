// What the page shows of a paradigm, a word and a search.

const AFFIXES_ON_A_CARD = 6;
const SUGGESTIONS = 10;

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

const section = (title, items, draw) => items.length > 0 && [html("h4", {}, title), draw(items)];
const wordLinks = (words) => wordList(words.slice(0, SUGGESTIONS).map(wordLink));

function paradigmPanel(paradigm) {
  const { label, kind, size, affixes } = paradigm;
  const members = membersOf(paradigm);
  const relative = ({ other, overlap }) =>
    html("span", {}, paradigmLink(other), " ", note(percent(overlap)));
  return panel(
    heading(word(label), note(`paradigm of ${counted(size, "lexeme")}`)),
    gridTables(lexemeAt(paradigm.model)),
    html("h4", {}, `Each ${kind}, with the share of lexemes seen with it`),
    growing(affixes.length, 30, (count) => affixBars(paradigm, count)),
    html("h4", {}, "Members, most frequent first"),
    growing(members.length, 60, (count) => wordList(members.slice(0, count).map(wordLink))),
    section("Related, with how far their affixes overlap", relativesOf(paradigm), (all) =>
      html("div", { class: "related" }, wordList(all.slice(0, 6).map(relative)))),
  );
}

function standing(form) {
  if (isSeen(form)) return form.count ? number(form.count) : "seen";
  const owner = seenUnder(form.text);
  return owner ? ["seen under ", wordLink(owner.base)] : "predicted";
}

const splitWord = ({ prefix, stem, suffix }) => word(html("b", {}, prefix), stem, html("b", {}, suffix));

const quotation = ({ file, line, parts: [before, form, after] }) => html(
  "blockquote",
  { dir: overview.direction },
  word(before, html("mark", {}, form), after),
  note(`${file}:${line}`),
);

function gridTables({ forms, grids, hits = [] }) {
  const entry = (form) => html(
    "div",
    { class: isSeen(form) || seenUnder(form.text) ? "entry" : "entry predicted", "aria-current": hits.includes(form) },
    splitWord(form),
  );
  const cell = (places) => html("td", {}, places.length ? places.map((i) => entry(forms[i])) : note("–"));
  const header = (scope) => (text) => html("th", { scope }, text);
  return grids.length > 0 && html("div", { class: "grids" }, grids.map(([title, rows, columns, cells]) => html(
    "table",
    {},
    title && html("caption", {}, title),
    columns.some(Boolean) && html("tr", {}, html("td", {}), columns.map(header("col"))),
    rows.map((row, i) => html("tr", {}, header("row")(row), cells[i].map(cell))),
  )));
}

function lexemePanel(lexeme) {
  const { base, paradigm, irregular, hits } = lexeme;
  const forms = [...lexeme.forms].sort((a, b) => (b.count ?? -1) - (a.count ?? -1));
  const row = (form) => html(
    "li",
    { class: isSeen(form) ? "form" : "form predicted", "aria-current": hits.includes(form) },
    splitWord(form),
    note(standing(form)),
  );
  const remark = paradigm ? ["paradigm ", paradigmLink(paradigm)] : irregular ? "irregular" : "no paradigm";
  return panel(
    heading(word(base), note(remark)),
    gridTables(lexeme),
    list(forms.map(row)),
    section("Examples", sentencesWith([...hits, ...forms]), (all) => html("div", {}, all.map(quotation))),
  );
}

const message = (...children) => panel(html("p", {}, ...children));

function hint() {
  const [lexeme, paradigm] = [lexicon.lexemes[0], overview.paradigms[0]];
  return message(
    "Type any form of a word",
    lexeme && [", such as ", wordLink(paradigm?.examples[0] ?? lexeme[0])],
    paradigm && [", or a paradigm's label, such as ", paradigmLink(paradigm)],
    ".",
  );
}

function nothingFound(query) {
  const parts = query.split(/\p{P}/u).filter((part) => part && find(part).length);
  return panel(
    html("p", {}, word(query), " is not in the table."),
    section("Its parts", parts, wordLinks),
    section("It could be a form of", possibleLexemes(query).map(({ base }) => base), wordLinks),
    section("Did you mean", formsLike(typos(query)), wordLinks),
    section("Words that begin so", completions(query, SUGGESTIONS), wordLinks),
  );
}

// The panels that answer a search.
function answer(query, onlyParadigms) {
  if (query.length > 2 * overview.longest && !paradigmsNamed(query).length) {
    return [message("That is too long. Type one word, or a paradigm's label.")];
  }
  const found = onlyParadigms || !query ? [] : find(query);
  const shown = new Set(found.flatMap(({ forms }) => forms.map(({ text }) => text)));
  const alike = found.length ? formsLike([roughKey(query)]).filter((text) => !shown.has(text)) : [];
  const panels = [
    ...found.map(lexemePanel),
    ...paradigmsNamed(query).map(paradigmPanel),
    ...(alike.length ? [panel(section("With other accents", alike, wordLinks))] : []),
  ];
  if (panels.length) return panels;

  // A pasted `walks, talks.` asks for its words.
  const words = query.split(/[\s,;]+/).map((w) => w.replace(/^\p{P}+|\p{P}+$/gu, "")).filter(Boolean);
  if (!words.length) return [hint()];
  if (words[0] === query) return [nothingFound(query)];
  if (words.length === 1) return answer(words[0], onlyParadigms);
  return [panel(html("p", {}, "Choose one word:"), wordList([...new Set(words)].map(wordLink)))];
}
