// A table of the nets' bits against some codewords, with each class's distance. Python has worked out the
// distances and the winners; this only lays them out.

const MOST_WRITTEN_BITS = 30;
const BIT_TEXTS = { "-1": "−1", 0: "0", 1: "+1" };

/** Python sends a word as one letter for each cell, as in links: n, z or p. */
function valuesOfWord(letters) {
  return [...letters].map((letter) => "nzp".indexOf(letter) - 1);
}

function bitCell(value, written, attributes = {}) {
  return element("td", { class: "fe-bit", "data-value": value, ...attributes }, written && BIT_TEXTS[value]);
}

function saidLine({ said, onBit }, written) {
  const cells = said.map((value, net) => {
    if (!onBit) return bitCell(value, written);
    const cell = bitCell(value, false);
    const attributes = { "aria-label": `Net ${net + 1} says ${BIT_TEXTS[value]}`, "data-net": net };
    cell.append(button(BIT_TEXTS[value], () => onBit(net), attributes));
    return cell;
  });
  return element("tr", { class: "fe-said" }, element("th", { scope: "row" }, "the nets say"), ...cells);
}

function codewordLine({ said, readings }, codeword, index, written) {
  const cells = codeword.values.map((value, net) => {
    const disagrees = value === -said[net];
    const cell = bitCell(value, written, { "data-disagrees": disagrees });
    if (codeword.framed === net) cell.classList.add("fe-framed");
    if (disagrees && written) cell.append(element("i", { title: "disagrees" }, "✖"));
    return cell;
  });
  const distances = readings.map(({ costs, winner }) => {
    const wins = winner === index;
    return element("td", { class: "fe-distance", "data-wins": wins }, `${costs[index]}${wins ? " ◀" : ""}`);
  });
  const name = element(
    "th",
    { scope: "row" },
    codeword.name,
    codeword.isTruth && element("small", {}, " (true)"),
  );
  return element("tr", { "data-truth": codeword.isTruth }, name, ...cells, ...distances);
}

/**
 * `said` has each net's bit. Each of the `codewords` has a `name`, `values`, `isTruth` and perhaps a `framed`
 * net. Each of the `readings` is a column of distances, with a `title`, `costs` and the `winner`'s place.
 * With `onBit`, the nets' bits are buttons.
 */
function codewordTable(content) {
  const { said, codewords, readings } = content;
  const written = said.length <= MOST_WRITTEN_BITS;
  const heading = (text, attributes = {}) => element("th", { scope: "col", ...attributes }, text);
  const nets = written
    ? said.map((_, net) => heading(String(net + 1)))
    : [heading(`1 to ${said.length}`, { colspan: said.length })];
  const head = element("tr", {}, heading("Net"), ...nets, ...readings.map(({ title }) => heading(title)));
  const lines = codewords.map((codeword, index) => codewordLine(content, codeword, index, written));
  return element(
    "table",
    { class: "fe-codewords", "data-written": written },
    element("thead", {}, head),
    element("tbody", {}, saidLine(content, written), ...lines),
  );
}
