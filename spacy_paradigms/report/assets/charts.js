// The coverage curve and the tree of related paradigms.

const SLIDER_STEPS = {
  ArrowLeft: -1, ArrowDown: -1, PageDown: -10, Home: -Infinity,
  ArrowRight: 1, ArrowUp: 1, PageUp: 10, End: Infinity,
};

function coverageChart() {
  const { paradigms } = overview;
  const [width, height, left, bottom] = [330, 170, 36, 34];
  const span = Math.log(Math.max(paradigms.length, 2));
  const x = (rank) => left + ((width - left - 6) * Math.log(rank)) / span;
  const y = (share) => (height - bottom) * (1 - share);

  const shares = (measure) => {
    let sum = 0;
    const sums = paradigms.map((paradigm) => (sum += paradigm[measure]));
    return sum ? sums.map((part) => part / sum) : null;
  };
  const [lexemes, text] = [shares("size"), shares("tokens")];
  const curve = (name, values) => values && svg("path", {
    class: name,
    d: `M${x(1)},${y(values[0])}${values.map((share, i) => `L${x(i + 1)},${y(share)}`).join("")}`,
  });

  const steps = paradigms.length > 200 ? [1] : [1, 2, 5];
  const ticks = [1, 10, 100, 1000, 10000]
    .flatMap((power) => steps.map((step) => step * power))
    .filter((rank) => rank <= paradigms.length);
  const cursor = svg("path", { class: "cursor" });
  const chart = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      tabindex: 0,
      role: "slider",
      "aria-label": "Coverage by the largest paradigms",
      "aria-valuemin": 1,
      "aria-valuemax": paradigms.length,
    },
    [0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
      svg("path", { class: "grid", d: `M${left},${y(share)}H${width}` }),
      svg("text", { x: left - 5, y: y(share) + 4, "text-anchor": "end" }, percent(share)),
    ]),
    ticks.map((rank) =>
      svg("text", { x: x(rank), y: y(0) + 15, "text-anchor": "middle" }, number(rank))),
    svg("text", { x: (left + width) / 2, y: height - 2, "text-anchor": "middle" }, "paradigms"),
    cursor,
    curve("text", text),
    curve("lexemes", lexemes),
  );

  const caption = html("p", { class: "note" });
  let rank;
  const pointAt = (wanted) => {
    rank = Math.min(Math.max(Math.round(wanted), 1), paradigms.length);
    cursor.setAttribute("d", `M${x(rank)},0V${y(0)}`);
    const share = (name, values, of) =>
      html("b", { class: name }, `${percent(values[rank - 1])} of ${of}`);
    caption.replaceChildren(
      rank === 1 ? "The largest paradigm holds " : `The ${number(rank)} largest paradigms hold `,
      share("lexemes", lexemes, "inflected lexemes"),
      ...(text ? [" and ", share("text", text, "their uses")] : []),
      ".",
    );
    filled(chart, { "aria-valuenow": rank, "aria-valuetext": caption.textContent }, []);
  };
  chart.onpointermove = ({ offsetX }) => {
    const along = (offsetX * width) / chart.clientWidth - left;
    pointAt(Math.exp((span * along) / (width - left - 6)));
  };
  chart.onkeydown = (event) => {
    if (!(event.key in SLIDER_STEPS) || event.altKey) return;
    event.preventDefault();
    pointAt(rank + SLIDER_STEPS[event.key]);
  };
  pointAt(lexemes.findIndex((share) => share >= 0.9) + 1);
  return html("div", {}, chart, caption);
}

// The tree over the `count` largest paradigms: a leaf is {paradigm}, a fork {children, height}.
function prunedTree(count) {
  const nodes = overview.paradigms.map((paradigm, rank) => rank < count && { paradigm, height: 0 });
  for (const [left, right, height] of overview.tree) {
    const children = [nodes[left], nodes[right]];
    nodes.push(children.every(Boolean) ? { children, height } : children.find(Boolean));
  }
  return nodes.at(-1);
}

// Every node under `root`, children before parents. A loop, since a tree can be a long chain.
function nodesUnder(root) {
  const nodes = [];
  for (const waiting = [root]; waiting.length; ) {
    nodes.push(waiting.pop());
    waiting.push(...(nodes.at(-1).children ?? []));
  }
  return nodes.reverse();
}

function treeChart(count) {
  const nodes = nodesUnder(prunedTree(count));
  const tallest = nodes.reduce((most, { height }) => Math.max(most, height), 0) || 1;
  const links = [];
  let d = "";
  for (const node of nodes) {
    if (node.children) {
      const [a, b] = node.children;
      [node.x, node.y] = [3 + (96 * node.height) / tallest, (a.y + b.y) / 2];
      d += `M${a.x},${a.y}H${node.x}V${b.y}H${b.x}`;
    } else {
      [node.x, node.y] = [0, links.push(paradigmLink(node.paradigm)) - 0.5];
    }
  }
  const frame = { viewBox: `0 0 100 ${count}`, height: 22 * count, preserveAspectRatio: "none" };
  return html(
    "div",
    { class: "tree" },
    html("div", {}, links),
    svg("svg", { ...frame, "aria-hidden": true }, svg("path", { class: "branch", d })),
  );
}
