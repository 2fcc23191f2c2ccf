// Finding words. The lexicon is large, so it is read only when something is looked up.

function once(make) {
  let made;
  return () => (made ??= make());
}

const lexicon = once(() => JSON.parse(document.getElementById("lexicon").textContent));

// `words.key`, from its answer for each character where that is not the plain small letter.
function key(text) {
  let folded = "";
  for (const letter of text.normalize("NFC")) {
    folded += overview.folds[letter] ?? letter.toLowerCase();
  }
  return folded.replaceAll("i\u0307", "i").normalize("NFC");
}

// Capitals and hurried typing drop accents, so the index does without them.
const roughKey = (text) => key(text).normalize("NFD").replace(/\p{Mn}/gu, "");

function lexemeAt(position) {
  const [base, paradigm, stems, shape, counts] = lexicon().lexemes[position];
  const forms = lexicon().shapes[shape].map(([variant, affix], row) => {
    const [prefix, suffix] = overview.affixes[affix];
    const stem = stems[variant];
    return { prefix, stem, suffix, text: prefix + stem + suffix, count: counts[row] };
  });
  forms.sort((a, b) => (b.count ?? -1) - (a.count ?? -1));
  return { base, paradigm: overview.paradigms[paradigm], forms };
}

const index = once(() => {
  const stems = new Map();
  lexicon().lexemes.forEach(([base, , variants], position) => {
    // The base form is listed too: a given lemma need not be one of its lexeme's forms.
    for (const stem of new Set([base, ...variants].map(roughKey))) {
      if (!stems.get(stem)?.push(position)) stems.set(stem, [position]);
    }
  });
  return stems;
});

// The lexemes whose stem or base form is some part of `query`, accents aside.
function lexemesLike(query) {
  const rough = roughKey(query);
  const positions = new Set();
  for (let start = 0; start <= rough.length; start++) {
    for (let end = start; end <= rough.length; end++) {
      for (const position of index().get(rough.slice(start, end)) ?? []) positions.add(position);
    }
  }
  return [...positions].map(lexemeAt);
}

// The lexemes that hold `query`, each with the forms that match it. Seen forms come first.
function find(query) {
  if (query.length > 2 * overview.longest) return [];
  const candidates = lexemesLike(query);
  for (const fold of [key, roughKey]) {
    const wanted = fold(query);
    const found = candidates
      .map((lexeme) => ({ ...lexeme, hits: lexeme.forms.filter((f) => fold(f.text) === wanted) }))
      .filter(({ base, hits }) => hits.length || fold(base) === wanted);
    const isSeen = ({ hits }) => hits.some(({ count }) => count !== null);
    const total = ({ forms }) => forms.reduce((sum, { count }) => sum + count, 0);
    if (found.length) return found.sort((a, b) => isSeen(b) - isSeen(a) || total(b) - total(a));
  }
  return [];
}

// Base forms that begin as `query` does, the most frequent first.
function completions(query, limit) {
  const rough = roughKey(query);
  const positions = new Set();
  for (const [stem, holders] of index()) {
    if (stem.startsWith(rough)) holders.forEach((position) => positions.add(position));
  }
  const first = [...positions].sort((a, b) => a - b).slice(0, limit);
  return [...new Set(first.map((position) => lexicon().lexemes[position][0]))];
}

const membersOf = (paradigm) =>
  lexicon().lexemes.filter((row) => overview.paradigms[row[1]] === paradigm).map(([base]) => base);
