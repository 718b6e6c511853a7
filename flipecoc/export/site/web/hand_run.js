// Flip it yourself with no server: a run for the player, made from the flips and from by_hand.py's data.

import { range } from "../../../views/browser/web/numbers.js";
import { codeAt, withChange } from "../../../views/browser/web/picture/scene.js";
import { HammingDecoding, ScoredRows } from "./hand_decoding.js";

const VOTES_PER_GROUP = 2;

/**
 * Each [row, column] as the change that it makes by then.
 * @returns {Change[]}
 */
function changesOf(start, cells) {
  let code = start;
  return cells.map(([row, column]) => {
    const change = { row, column, value: code[row][column] > 0 ? -1 : 1 };
    code = withChange(code, change);
    return change;
  });
}

/** The accuracy on some rows at each step from 0, and the rows that each change has `turned`. */
function follow(rows, changes) {
  const curve = [rows.accuracy()];
  const turned = changes.map((change) => {
    const own = rows.take(change);
    curve.push(rows.accuracy());
    return own;
  });
  return { curve, turned };
}

/** The plane's squares at step 0, and what each change does to them. A tie comes after the classes. */
function followSquares(bits, squares, code, changes) {
  const decoding = new HammingDecoding(code, bits, squares.values.length);
  const winner = (square) => (decoding.tied[square] ? code.length : decoding.winners[square]);
  const values = range(squares.values.length).map(winner);
  const moves = changes.map(({ row, column, value }) => {
    const changed = decoding.change(row, column, value).map((each) => each.row);
    return { squares: changed, winners: changed.map(winner) };
  });
  return { start: { ...squares, values }, moves };
}

/** Gathers the examples that votes are shown on. */
class Examples {
  constructor(rows) {
    this.rows = rows;
    /** @type {Record<string, Example>} */
    this.known = {};
  }

  voteOn(row) {
    const letters = this.rows.decoding.signs.map((signs) => (signs[row] > 0 ? "p" : "n"));
    this.known[row] = { truth: this.rows.owners[row], said: letters.join("") };
    return { example: row };
  }

  /** On an example of this class, if it has one. */
  voteFor(owner) {
    return this.voteOn(Math.max(0, this.rows.owners.indexOf(owner)));
  }

  /**
   * For each class that has any, the rows that are fixed and those that are broken. The largest come first.
   * @returns {Group[]}
   */
  groups(turned, classCount) {
    const groupOf = (kind, owner) => {
      const own = turned[kind].filter((each) => each.owner === owner);
      const rival = new Set(own.map((each) => each.rival)).size === 1 ? own[0].rival : null;
      const votes = own.slice(0, VOTES_PER_GROUP).map((each) => this.voteOn(each.row));
      return { kind, owner, rival, size: own.length, votes };
    };
    const groups = ["fixed", "broken"].flatMap((kind) =>
      range(classCount).map((owner) => groupOf(kind, owner)),
    );
    return groups.filter(({ size }) => size).sort((one, other) => other.size - one.size);
  }
}

/**
 * What `by_hand_payload` gives the dashboard's player, less what would take a second algorithm: why a flip gained
 * or lost, notes on the climb, and tabs.
 *
 * `cells` are the flips as [row, column], from 0, and must lie within the code.
 * @param {{player: Run, hand: any}} runFile
 * @returns {Run}
 */
export function byHandRun({ player: algorithm, hand }, fromStep, cells, showTest) {
  const code = codeAt(algorithm, fromStep);
  const changes = changesOf(code, cells);
  const judging = new ScoredRows(code, hand.validation);
  const { curve, turned } = follow(judging, changes);
  const examples = new Examples(judging);
  const { plane } = algorithm;
  const squares = plane && followSquares(hand.plane.bits, plane.squares, code, changes);
  const drawn = (rows) => rows.map(({ row }) => hand.plane.rows.indexOf(row)).filter((place) => place >= 0);

  /** @returns {Step} */
  const stepOf = (change, index) => {
    const { fixed, broken } = turned[index];
    return {
      verdict: "accepted",
      cause: "",
      change,
      tried: curve[index + 1],
      groups: examples.groups(turned[index], code.length),
      votes: [examples.voteFor(change.row)],
      plane: squares ? { fixed: drawn(fixed), broken: drawn(broken), ...squares.moves[index] } : undefined,
    };
  };
  const votes = range(code.length).map((owner) => examples.voteFor(owner));
  return {
    ...algorithm,
    ...(showTest ? hand.testShown : hand.testHidden),
    code,
    steps: [{ verdict: "start", ...hand.opening, groups: [], votes }, ...changes.map(stepOf)],
    validation: curve,
    test: showTest ? follow(new ScoredRows(code, hand.test), changes).curve : null,
    examples: examples.known,
    plane: plane && squares && { ...plane, squares: squares.start, boundaries: hand.plane.boundaries },
    notes: algorithm.notes.filter((note) => note.isOnTheData),
    tabs: [],
    byHand: { fromStep, flips: cells, most: hand.most },
  };
}
