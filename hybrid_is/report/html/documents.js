
const byId = (id) => document.getElementById(id);
const views = JSON.parse(byId("data").textContent);
const articles = [...document.querySelectorAll("article")];
const chips = [...document.querySelectorAll("button.chip")];
const labels = new Set(); // those to show; none means all
let view, spans; // the open document, and its mentions' elements by number
let shown = [];
let selected = null;

function openDocument(place) {
  view = views[place];
  articles.forEach((article, other) => (article.hidden = other !== place));
  spans = new Map([...articles[place].querySelectorAll(".mention")].map((span) => [+span.dataset.number, span]));
  const against = byId("against").value;
  byId("against").length = 1;
  byId("against").append(...view.others.map((name) => new Option(`differences from ${name}`, name)));
  byId("against").value = view.others.includes(against) ? against : "";
  for (const chip of chips) {
    const count = Object.values(view.mentions).filter(({ label }) => label === chip.dataset.label).length;
    chip.querySelector("small").textContent = count;
    chip.hidden = !(chip.dataset.label in view.colours);
    if (chip.hidden) labels.delete(chip.dataset.label);
  }
  select(null);
  filter();
  scrollTo(0, 0);
}

function filter() {
  const [least, most, against] = [+byId("least").value, +(byId("most").value || 1), byId("against").value];
  for (const chip of chips) chip.setAttribute("aria-pressed", labels.has(chip.dataset.label));
  const decided = [...spans.keys()].filter((number) => view.mentions[number].label);
  shown = decided.filter((number) => {
    const { label, confidence, others } = view.mentions[number];
    const differs = Boolean(others[against]) && others[against] !== label;
    const passes = (!labels.size || labels.has(label)) && least <= confidence && confidence <= most && (!against || differs);
    const span = spans.get(number);
    span.classList.toggle("muted", !passes);
    if (differs) span.dataset.other = others[against].split("/").pop();
    else delete span.dataset.other;
    return passes;
  });
  byId("shown").value = `${shown.length} of ${decided.length} shown`;
  drawLinks();
}

// The mentions of the same entity as this one.
function chain(number) {
  const first = new Map();
  for (const other of spans.keys()) {
    const { link, antecedents } = view.mentions[other];
    first.set(other, link === "coreference" && antecedents.length === 1 ? first.get(antecedents[0]) : other);
  }
  return [...spans.keys()].filter((other) => first.get(other) === first.get(number));
}

function select(number) {
  selected = number;
  for (const span of document.querySelectorAll(".selected, .related")) span.classList.remove("selected", "related");
  byId("explanation").replaceChildren(...(number === null ? [] : explanation(view, number, select)));
  byId("help").hidden = number !== null;
  byId("close").hidden = number === null;
  if (number !== null) {
    for (const other of [...chain(number), ...(view.mentions[number].antecedents ?? [])]) {
      spans.get(other).classList.add("related");
    }
    spans.get(number).classList.add("selected");
    spans.get(number).scrollIntoView({ block: "nearest" });
  }
  drawLinks();
}

function drawLinks() {
  const origin = byId("links").getBoundingClientRect();
  function top(number) {
    const box = spans.get(number).getClientRects()[0];
    return [box.left - origin.left + Math.min(box.width / 2, 24), box.top - origin.top - 2];
  }
  const sources = new Set([...(byId("all-links").checked ? shown : []), ...(selected === null ? [] : [selected])]);
  const arcs = [...sources].flatMap((number) =>
    (view.mentions[number].antecedents ?? []).map((antecedent) => {
      const [[x, y], [endX, endY]] = [top(number), top(antecedent)];
      const peak = Math.min(y, endY) - 26;
      const arc = document.createElementNS(byId("links").namespaceURI, "path");
      arc.setAttribute("d", `M${x} ${y}C${x} ${(y + peak) / 2 - 13} ${endX} ${peak} ${endX} ${endY}`);
      arc.setAttribute("class", `${view.mentions[number].link} ${number === selected ? "" : "faint"}`);
      return arc;
    }),
  );
  byId("links").querySelector("g").replaceChildren(...arcs);
}

const next = () => shown.find((number) => selected === null || number > selected) ?? selected;
const previous = () => shown.findLast((number) => selected === null || number < selected) ?? selected;
const KEYS = {
  ArrowRight: next,
  n: next,
  ArrowLeft: previous,
  p: previous,
  a: () => view.mentions[selected]?.antecedents?.[0] ?? selected,
  Escape: () => null,
};

function start() {
  byId("document").append(...views.map(({ id }) => new Option(id)));
  byId("document").parentElement.hidden = views.length < 2;
  byId("document").onchange = (event) => openDocument(event.target.selectedIndex);
  for (const id of ["least", "most", "against", "all-links"]) byId(id).oninput = filter;
  for (const chip of chips) {
    chip.onclick = () => {
      if (!labels.delete(chip.dataset.label)) labels.add(chip.dataset.label);
      filter();
    };
  }
  byId("close").onclick = () => select(null);
  document.querySelector("main").onclick = ({ target }) => {
    const span = target.closest(".mention");
    select(span ? +span.dataset.number : null);
  };
  document.onkeydown = (event) => {
    const isTyping = event.target.matches("#least, #most, #document");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    select(KEYS[event.key]());
  };
  addEventListener("resize", drawLinks);
  openDocument(0);
}

if (views.length) start();
