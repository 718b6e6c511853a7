// Flip it yourself with no server: a run for the player, made from the flips and from by_hand.py's data.

import { range } from "../../../views/browser/web/numbers.js";
import { codeAt, withChange } from "../../../views/browser/web/picture/scene.js";
import { decode } from "./hand_decoding.js";

const VOTES_PER_GROUP = 2;

/**
 * Return each [row, column] as the change that it makes by then.
 * @returns {Change[]}
 */
function changesOf(code, cells) {
  return cells.map(([row, column]) => {
    const change = { row, column, value: code[row][column] > 0 ? -1 : 1 };
    code = withChange(code, change);
    return change;
  });
}

/** Decode rows that come class by class. `winners` and `curve`, the accuracy, have an entry for each step. */
export function score({ bits, classSizes }, code, changes) {
  const owners = classSizes.flatMap((size, owner) => Array(size).fill(owner));
  const { signs, decodings } = decode(bits, owners.length, code, changes);
  const winners = decodings.map((decoding) => decoding.winners);
  const accuracy = (own) => own.filter((winner, row) => winner === owners[row]).length / owners.length;
  return { owners, signs, winners, curve: winners.map(accuracy) };
}

/** Return the rows that a step fixes and those that it breaks, each with the wrong class that it had or gets. */
export function turnedAt({ owners, winners }, number) {
  const [before, after] = winners.slice(number - 1);
  const turned = { fixed: /** @type {any[]} */ ([]), broken: /** @type {any[]} */ ([]) };
  owners.forEach((owner, row) => {
    if (before[row] === after[row]) return;
    if (after[row] === owner) turned.fixed.push({ row, owner, rival: before[row] });
    if (before[row] === owner) turned.broken.push({ row, owner, rival: after[row] });
  });
  return turned;
}

/** Group the fixed and the broken rows by class. The largest group comes first. */
function groupsOf(turned, classCount, voteOn) {
  const groupOf = (kind, owner) => {
    const own = turned[kind].filter((each) => each.owner === owner);
    const rival = new Set(own.map((each) => each.rival)).size === 1 ? own[0].rival : null;
    const votes = own.slice(0, VOTES_PER_GROUP).map((each) => voteOn(each.row));
    return { kind, owner, rival, size: own.length, votes };
  };
  const groups = Object.keys(turned).flatMap((kind) =>
    range(classCount).map((owner) => groupOf(kind, owner)),
  );
  return groups.filter(({ size }) => size).sort((one, other) => other.size - one.size);
}

/** Return the plane at step 0, and `stepOf(number, turned)`, which says what a step does to it. */
function followPlane(plane, { bits, boundaries, rows }, code, changes) {
  const squares = range(plane.squares.values.length);
  const { decodings } = decode(bits, squares.length, code, changes);
  // A tie has the colour after those of the classes.
  const colours = decodings.map(({ winners, tied }) =>
    winners.map((own, at) => (tied[at] ? code.length : own)),
  );
  const drawn = (turned) => turned.map(({ row }) => rows.indexOf(row)).filter((place) => place >= 0);
  const stepOf = (number, { fixed, broken }) => {
    const moved = squares.filter((square) => colours[number][square] !== colours[number - 1][square]);
    const winners = moved.map((square) => colours[number][square]);
    return { fixed: drawn(fixed), broken: drawn(broken), squares: moved, winners };
  };
  return { start: { ...plane, squares: { ...plane.squares, values: [...colours[0]] }, boundaries }, stepOf };
}

/**
 * Return what `by_hand_payload` gives the dashboard's player, less what would take a second algorithm: why a flip
 * gained or lost, notes, and tabs.
 *
 * `cells` are the flips as [row, column], from 0, and must lie within the code.
 * @param {{player: Run, hand: any}} runFile
 * @returns {Run}
 */
export function byHandRun({ player: algorithm, hand }, fromStep, cells, showTest) {
  const code = codeAt(algorithm, fromStep);
  const changes = changesOf(code, cells);
  const validation = score(hand.validation, code, changes);
  const plane = algorithm.plane && followPlane(algorithm.plane, hand.plane, code, changes);

  const examples = {};
  const voteOn = (row) => {
    const letters = validation.signs.map((signs) => (signs[row] > 0 ? "p" : "n"));
    examples[row] = { truth: validation.owners[row], said: letters.join("") };
    return { example: row };
  };
  // A class that has no example takes the first of all.
  const voteFor = (owner) => voteOn(Math.max(0, validation.owners.indexOf(owner)));

  const start = { verdict: "start", ...hand.opening, groups: [], votes: range(code.length).map(voteFor) };
  const steps = changes.map((change, index) => {
    const turned = turnedAt(validation, index + 1);
    return {
      verdict: "accepted",
      cause: "",
      change,
      tried: validation.curve[index + 1],
      groups: groupsOf(turned, code.length, voteOn),
      votes: [voteFor(change.row)],
      plane: plane?.stepOf(index + 1, turned),
    };
  });
  return {
    ...algorithm,
    ...(showTest ? hand.testShown : hand.testHidden),
    code,
    steps: [start, ...steps],
    validation: validation.curve,
    test: showTest ? score(hand.test, code, changes).curve : null,
    examples,
    plane: plane && plane.start,
    notes: [],
    tabs: [],
    byHand: { fromStep, flips: cells, most: hand.most },
  };
}
