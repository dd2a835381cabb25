
// What `review` adds to the page. Mentions are sent by their bounds, since edits renumber them.
const savedIn = views[0].saved;
const status = element("div", { id: "status", role: "status" });
let isLinking = false;
let queue = Promise.resolve(); // one request at a time, so that quick keys keep their order

const button = (text, key, onclick, more = {}) =>
  element("button", { onclick: (event) => (event.currentTarget.blur(), onclick()), ...more }, element("kbd", {}, key), " ", text);
const bounds = ([start, end]) => ({ start, end });
const numberOf = (span) => [...spans.keys()].find((number) => `${view.mentions[number].span}` === `${span}`) ?? null;
const say = (...parts) => status.replaceChildren(...parts);

async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(path, post).then((response) => response.json()).catch(() => null);
  if (reply && !reply.error) return reply;
  throw new Error(reply?.error ?? "the server does not answer. Every earlier edit is saved; run hybrid-is review again");
}

function enqueue(work) {
  queue = queue.then(work).catch((error) => say(element("p", { className: "notice" }, `Not done: ${error.message}.`)));
}

function install(at, reply) {
  views[at] = reply.view;
  articles[at].querySelector(".text")?.remove();
  articles[at].insertAdjacentHTML("beforeend", reply.view.html); // escaped by the server
  byId("undo").disabled = !reply.edits;
}

function show(reply, span, done) {
  install(place, reply);
  selected = null;
  draw();
  filter();
  select(numberOf(span));
  const changes = reply.changes.map(({ span, before, after }) => {
    spans.get(numberOf(span)).classList.add("changed");
    const go = element("button", { className: "go", onclick: () => select(numberOf(span)) }, view.mentions[numberOf(span)].text);
    return element("li", {}, go, `: was ${before}, is ${after}`);
  });
  const others = changes.length ? `${changes.length} other${changes.length > 1 ? "s" : ""} followed:` : "Nothing else changed.";
  say(element("p", {}, `${done} ${others}`), element("ul", {}, ...changes));
}

function send(rows, span) {
  enqueue(async () => {
    const reply = await ask(`${place}/edit`, rows);
    if (!reply.forbidden) return show(reply, span, "Saved.");
    const canOverrule = rows.every((row) => !row.overrule) && rows.some((row) => row.label) && reply.forbidden.length;
    const overrule = element("button", { id: "overrule" }, "Keep my choice all the same");
    overrule.onclick = () => send(rows.map((row) => ({ ...row, overrule: true })), span);
    const lead = reply.forbidden.length ? "Not saved, because this forbids it:" : "Not saved: it contradicts an earlier correction.";
    say(element("p", { className: "notice" }, lead), ...reply.forbidden.map((rule) => cited(rule)), canOverrule ? overrule : "");
  });
}

// An edit of the selected mention. `fields` makes it from the mention as it stands when its turn comes.
function editSelected(fields) {
  const span = view.mentions[selected]?.span;
  if (span) enqueue(() => send([{ ...bounds(span), action: "set", ...fields(view.mentions[numberOf(span)]) }], span));
}

const asItStands = ({ label, link, antecedents }) => ({
  label,
  ...(link && { link: true, antecedents: antecedents.map((other) => view.mentions[other].span) }),
});
const setLabel = (label) => editSelected(() => ({ label }));
const confirm = () => editSelected(asItStands);
const remove = () => editSelected(() => ({ action: "delete" }));
const unlink = () => editSelected(() => ({ link: true, antecedents: [] }));

function link(other, isSecond) {
  const target = view.mentions[other].span;
  editSelected(({ label, link, confirmed, antecedents }) => {
    if (!link && confirmed.includes("label")) throw new Error(`a mention that is ${label} points to nothing; change its label first`);
    const kept = isSecond ? antecedents.slice(-1).map((number) => view.mentions[number].span) : [];
    return { link: true, antecedents: [...kept, target] };
  });
}

function startLinking() {
  isLinking = selected !== null;
  if (isLinking) say(element("p", {}, "Click its antecedent or anchor. Hold Shift to add a second one."));
}

// The bounds of the words that are selected with the mouse.
function markedWords() {
  const range = getSelection().isCollapsed ? null : getSelection().getRangeAt(0);
  const touches = (word) => {
    const text = word.firstChild;
    const isOutside = (range.startContainer === text && range.startOffset === text.length) || (range.endContainer === text && !range.endOffset);
    return range.intersectsNode(text) && !isOutside;
  };
  const words = range ? [...articles[place].querySelectorAll("[data-start]")].filter((word) => word.firstChild && touches(word)) : [];
  if (words.length) return [+words[0].dataset.start, +words.at(-1).dataset.end];
  say(element("p", { className: "notice" }, "Select the words in the text first."));
}

function addMention() {
  const span = markedWords();
  if (span) send([{ ...bounds(span), action: "add" }], span);
}

function moveMention() {
  const [mention, span] = [view.mentions[selected], markedWords()];
  if (!mention || !span) return;
  const kept = mention.confirmed?.some((part) => part !== "mention") ? asItStands(mention) : {};
  send([{ ...bounds(mention.span), action: "delete" }, { ...bounds(span), action: "add", ...kept }], span);
}

function undo() {
  enqueue(async () => {
    const reply = await ask(`${place}/undo`, {});
    show(reply, reply.undone[0], reply.undone.length ? "Undone." : "There is nothing to undo.");
  });
}

// The next mention in order of rising confidence that nobody has confirmed.
function leastCertain() {
  enqueue(() => {
    const sureness = (number) => view.mentions[number].confidence + number / 1e9;
    const open = shown.filter((number) => !view.mentions[number].confirmed.includes("label")).sort((a, b) => sureness(a) - sureness(b));
    const seen = (passed[place] ??= new Set());
    const wanted = open.find((number) => !seen.has(`${view.mentions[number].span}`));
    if (wanted === undefined) seen.clear();
    if (!open.length) return say(element("p", {}, "Every mention shown is confirmed."));
    select(wanted ?? open[0]);
    seen.add(`${view.mentions[selected].span}`);
  });
}
const passed = {}; // for each document, the bounds of those that this has been to

hooks.load = async (at) => install(at, await ask(`${at}`));

hooks.click = (number, event) => {
  const wasLinking = isLinking;
  isLinking = false;
  if (wasLinking && number !== null && selected !== null) {
    getSelection().removeAllRanges();
    link(number, event.shiftKey);
  } else if (wasLinking) say();
  return wasLinking || !getSelection().isCollapsed; // selecting words keeps the selected mention
};

hooks.selected = () => {
  const [mention, number, at] = [view.mentions[selected], selected, place];
  isLinking = false;
  const choices = Object.keys(view.labels).map((label, key) =>
    button(label.split("/").pop(), key < 9 ? key + 1 : "", () => setLabel(label), {
      className: `chip ${view.labels[label].colour}`,
      title: view.labels[label].meaning.join(" "),
      ariaPressed: label === mention?.label,
    }),
  );
  const actions = [
    ...(mention?.label ? [button("Confirm", "↵", confirm), button("Link", "l", startLinking), button("Unlink", "u", unlink)] : []),
    button("Move to the selected words", "b", moveMention),
    button("Delete", "x", remove),
  ];
  const rows = [element("div", { className: "key" }, ...(mention?.label ? choices : [])), element("div", { className: "buttons" }, ...actions)];
  byId("tools").replaceChildren(...(mention ? rows : []), status);
  if (!mention?.label || mention.why) return;
  setTimeout(() => {
    if (mention !== view.mentions[selected]) return; // the reader has moved on
    ask(`${at}/why/${mention.span.join("/")}`).then((why) => {
      mention.why = why;
      if (mention === view.mentions[selected]) byId("explanation").replaceChildren(...explanation(view, number, chain(number), select));
    }, () => {});
  }, 150);
};

Object.assign(KEYS, { Enter: confirm, l: startLinking, u: unlink, x: remove, Delete: remove, m: addMention, b: moveMention, z: undo, c: leastCertain });
for (let key = 1; key <= 9; key++) KEYS[key] = () => Object.keys(view.labels)[key - 1] && setLabel(Object.keys(view.labels)[key - 1]);
byId("steps").append(button("Least certain", "c", leastCertain), button("Add mention", "m", addMention), button("Undo", "z", undo, { id: "undo" }));
for (const holder of [byId("steps"), byId("tools")]) holder.onmousedown = (event) => event.preventDefault(); // keeps the selected words
byId("keys").append(` To correct a mention, select it and press a label's number, or use the buttons in its panel. Each edit is saved at once in ${savedIn}.`);
