"use strict";

// Strings become text nodes, so nothing from a document is ever read as markup.
function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

// The panel for one mention. `go` selects another one by its number.
function explanation(view, number, go) {
  const mention = view.mentions[number];
  const note = (...text) => element("p", { className: "note" }, ...text);
  const heading = (text) => element("h3", {}, text);
  const row = (...cells) => element("tr", {}, ...cells.map((cell) => (cell.tagName ? cell : element("td", {}, cell))));
  const pointer = (other) =>
    view.mentions[other]
      ? element("button", { className: "go", onclick: () => go(other) }, view.mentions[other].text)
      : `mention ${other}`;
  const pointers = (numbers) => numbers.flatMap((other, place) => [place ? " and " : "", pointer(other)]);

  function score([label, probability]) {
    const bar = element("i", { style: `width: ${100 * probability}%` });
    return row(label, element("td", { className: `meter ${view.colours[label]}` }, bar), probability.toFixed(2));
  }

  function objection([name, place, weight]) {
    const [sentence, source] = view.rules[name];
    const elsewhere = place >= 0 && place !== number ? [" At ", pointer(place), "."] : [];
    const details = `${name}, ${weight === null ? "hard" : `weight ${weight}`}; ${source}`;
    return element("p", { className: "rule" }, sentence, ...elsewhere, element("span", { className: "note" }, details));
  }

  function reason({ rival, objections }) {
    let lead = ["This decision breaks:"];
    if (rival?.label === mention.label) {
      lead = rival.antecedents.length ? ["A link to ", ...pointers(rival.antecedents)] : ["Having no link"];
      lead.push(" would break:");
    } else if (rival) {
      lead = [element("b", {}, rival.label), " would break:"];
    }
    return [element("p", {}, ...lead), ...objections.map(objection)];
  }

  const title = element("h2", {}, mention.text);
  if (!mention.label) return [title, note(`Mention ${number} gets no status itself. Another one points to it.`)];

  const parts = [
    title,
    element(
      "p",
      {},
      element("span", { className: `chip ${view.colours[mention.label]}` }, mention.label),
      ` confidence ${mention.confidence.toFixed(2)}, mention ${number}`,
    ),
  ];
  if (mention.link) {
    const targets = mention.antecedents.length ? pointers(mention.antecedents) : ["none in the text"];
    parts.push(element("p", {}, mention.link === "bridge" ? "Anchor: " : "Antecedent: ", ...targets));
  }
  const verdict = (label) => (label === mention.label ? "agrees" : label ? `has ${label}` : "has no label here");
  const verdicts = Object.entries(mention.others).map(([name, label]) => `${name} ${verdict(label)}`).join("; ");
  if (verdicts) parts.push(note(verdicts[0].toUpperCase(), verdicts.slice(1), "."));

  const reasons = mention.reasons.flatMap(reason);
  parts.push(heading("Rules"), ...(reasons.length ? reasons : [note("No rule bore on this decision.")]));
  parts.push(heading("Classifier's scores"), element("table", {}, ...mention.scores.map(score)));
  if (mention.evidence.length) {
    const signed = (effect) => `${effect < 0 ? "−" : "+"}${Math.abs(effect).toFixed(2)}`;
    const rows = mention.evidence.map(([feature, effect]) => row(feature, signed(effect)));
    parts.push(heading("Main evidence"), element("table", {}, ...rows));
    parts.push(note(`What each feature adds to the log odds of ${mention.label}.`));
  }
  return parts;
}
