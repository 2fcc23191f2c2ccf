// Finding words and paradigms.

const LEAST_OVERLAP = 0.5; // for two paradigms to be called related
const SENTENCES = 3; // shown for a lexeme
const TYPO_LETTERS = 80; // an alphabet's worth; trying every Chinese character would find too much

// `words.key`, from its answer for each character where that is not the plain small letter.
function key(text) {
  let folded = "";
  for (const letter of text.normalize("NFC")) {
    folded += overview.folds[letter] ?? letter.toLowerCase();
  }
  return folded.replaceAll("i\u0307", "i").normalize("NFC");
}

// `spelling.rough_key`. Capitals and hurried typing drop accents, so the index does without them.
const OPTIONAL = new RegExp(`[${overview.optional}]`, "gu");
const roughKey = (text) => key(text).normalize("NFD").replace(OPTIONAL, "");

const roughAffixes = overview.affixes.map((affix) => affix.slice(0, 2).map(roughKey));
const [prefixes, suffixes] = [0, 1].map((side) => new Set(["", ...roughAffixes.map((a) => a[side])]));
const stems = new Map(); // rough keys of stems and base forms, each with its lexemes' positions
let lexicon, uses, alphabet;

// Reads the words, a few at a time so that the page stays alive.
async function loadLexicon(progress) {
  const pause = () => new Promise((resume) => {
    const { port1, port2 } = new MessageChannel(); // timers crawl in a background tab
    port1.onmessage = resume;
    port2.postMessage(null);
  });
  await pause();
  lexicon = JSON.parse(document.getElementById("lexicon").textContent);
  uses = new Map(lexicon.uses);
  for (const [position, [base, , variants]] of lexicon.lexemes.entries()) {
    // The base form is listed too: a given lemma need not be one of its lexeme's forms.
    for (const stem of new Set([base, ...variants].map(roughKey))) {
      if (!stems.get(stem)?.push(position)) stems.set(stem, [position]);
    }
    if (position % 5000 === 0) await pause(progress(position / lexicon.lexemes.length));
  }
  alphabet = [...new Set([...suffixes, ...stems.keys()].slice(0, 9000).join(""))].slice(0, TYPO_LETTERS);
}

function lexemeAt(position) {
  const [base, paradigm, variants, shape, counts] = lexicon.lexemes[position];
  const [splits, grids] = lexicon.shapes[shape];
  const forms = splits.map(([variant, affix], row) => {
    const [prefix, suffix] = overview.affixes[affix];
    const stem = variants[variant];
    return { prefix, stem, suffix, text: prefix + stem + suffix, count: counts[row] };
  });
  return { base, paradigm: overview.paradigms[paradigm], irregular: paradigm === "irregular", forms, grids };
}

const isSeen = ({ count }) => count !== null;

// Each way to cut a rough key into a known prefix, a lexeme's stem and a known suffix.
function* cuts(rough) {
  for (let start = 0; start <= rough.length; start++) {
    const prefix = rough.slice(0, start);
    for (let end = start; prefixes.has(prefix) && end <= rough.length; end++) {
      const suffix = rough.slice(end);
      const holders = suffixes.has(suffix) && stems.get(rough.slice(start, end));
      for (const position of holders || []) yield { position, prefix, suffix };
    }
  }
}

// The lexemes that hold `query` as `fold` sees it, each with the forms that match.
function matches(query, fold) {
  const wanted = fold(query);
  const best = ({ hits }) => Math.max(-1, ...hits.filter(isSeen).map(({ count }) => count));
  return [...new Set([...cuts(roughKey(query))].map(({ position }) => position))]
    .sort((a, b) => a - b)
    .map(lexemeAt)
    .map((lexeme) => ({ ...lexeme, hits: lexeme.forms.filter((f) => fold(f.text) === wanted) }))
    .filter(({ base, hits }) => hits.length || fold(base) === wanted)
    .sort((a, b) => best(b) - best(a));
}

const seenUnder = (text) => matches(text, key).find(({ hits }) => hits.some(isSeen));

function find(query) {
  // A space may stand for a half-space, and a capital for a hyphen: `nOileán` is `n-oileán`.
  const spellings = [
    query.replace(/\s+/g, "\u200c"),
    query.replace(/^[a-z]{1,2}(?=[A-ZÀ-Þ])/, "$&-"),
  ];
  const exact = [query, ...spellings].map((text) => matches(text, key)).find((all) => all.length);
  // Capitals hide accents, so a form that lacks them has no better claim than the others.
  const inCapitals = query !== query.toLowerCase() && query === query.toUpperCase();
  const isSure = exact?.[0].hits.some(isSeen) && !(inCapitals && key(query) === roughKey(query));
  const rough = matches(query, roughKey);
  return isSure || !rough.length ? exact ?? [] : rough;
}

// The lexemes of which `query` could be a new form: their stem, in an affix of their paradigm.
function possibleLexemes(query) {
  const fits = ({ position, prefix, suffix }) =>
    overview.paradigms[lexicon.lexemes[position][1]]?.affixes.some(([affix]) =>
      roughAffixes[affix][0] === prefix && roughAffixes[affix][1] === suffix);
  const positions = [...cuts(roughKey(query))].filter(fits).map(({ position }) => position);
  return [...new Set(positions)].sort((a, b) => a - b).map(lexemeAt);
}

// The seen forms that have one of these rough keys, the most frequent first.
function formsLike(roughKeys) {
  const forms = [...new Set(roughKeys)]
    .filter((rough) => !cuts(rough).next().done)
    .flatMap((rough) => matches(rough, roughKey).flatMap(({ hits }) => hits.filter(isSeen)));
  return [...new Set(forms.sort((a, b) => b.count - a.count).map(({ text }) => text))];
}

// What `query` would be with one letter dropped, added, changed or swapped.
function* typos(query) {
  const rough = roughKey(query);
  for (let at = 0; at <= rough.length; at++) {
    const [head, tail] = [rough.slice(0, at), rough.slice(at)];
    yield* [head + tail.slice(1), head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2)];
    for (const letter of alphabet) yield* [head + letter + tail, head + letter + tail.slice(1)];
  }
}

// Base forms that begin as `query` does, the most frequent first.
function completions(query, limit) {
  const rough = roughKey(query);
  const positions = new Set();
  for (const [stem, holders] of stems) {
    if (stem.startsWith(rough)) holders.forEach((position) => positions.add(position));
  }
  const first = [...positions].sort((a, b) => a - b).slice(0, limit);
  return [...new Set(first.map((position) => lexicon.lexemes[position][0]))];
}

// Sentences with these forms, each cut into what stands before the form, the form and the rest.
function sentencesWith(forms) {
  const places = new Map(forms.flatMap(({ text }) => uses.get(key(text)) ?? []).map((p) => [p[0], p]));
  return [...places.values()].slice(0, SENTENCES).map(([sentence, start, end]) => {
    const [file, line, text] = lexicon.sentences[sentence];
    const parts = [[0, start], [start, end], [end]].map((span) => [...text].slice(...span).join(""));
    return { file, line, parts };
  });
}

function paradigmsNamed(query) {
  const exact = overview.paradigms.filter(({ label }) => label === query);
  const wanted = roughKey(query);
  return exact.length ? exact : overview.paradigms.filter(({ label }) => roughKey(label) === wanted);
}

const membersOf = (paradigm) =>
  lexicon.lexemes.filter((row) => overview.paradigms[row[1]] === paradigm).map(([base]) => base);

// The paradigms whose seen forms are spread over the affixes much as this one's are, nearest first.
function relativesOf(paradigm) {
  const shares = ({ affixes }) => {
    const total = affixes.reduce((sum, [, lexemes]) => sum + lexemes, 0);
    return affixes.map(([affix, lexemes]) => [affix, lexemes / total]);
  };
  const own = new Map(shares(paradigm));
  const overlapWith = (other) =>
    shares(other).reduce((sum, [affix, share]) => sum + Math.min(share, own.get(affix) ?? 0), 0);
  return overview.paradigms
    .map((other) => ({ other, overlap: overlapWith(other) }))
    .filter(({ other, overlap }) => other !== paradigm && overlap >= LEAST_OVERLAP)
    .sort((a, b) => b.overlap - a.overlap);
}
