// How one example is classified at a step. A *ballot* is all that vote.js needs to draw that.

import { lowest, range, written } from "../numbers.js";
import { distance } from "./distances.js";

/** Of more classes than this, the nearest are shown. */
const MOST_ROWS = 8;

/**
 * Return a step's examples, a fixed one and a broken one in turn. While its verdict is held back, return only
 * those that tell nothing of it.
 * @param {Scene} scene
 */
export function votesOf({ step, isAsking }) {
  const ofKind = (kind) => step.groups.filter((own) => own.kind === kind).flatMap((own) => own.votes);
  // The side that decides the step comes first.
  const sides = (step.verdict === "rejected" ? ["broken", "fixed"] : ["fixed", "broken"]).map(ofKind);
  const longer = Math.max(...sides.map((side) => side.length));
  const inTurn = range(longer).flatMap((index) => sides.flatMap((side) => side[index] ?? []));
  return isAsking || !inTurn.length ? step.votes : inTurn;
}

/**
 * `codes` and `costs` are those before the step; and then those with its change, unless that is held back.
 * @param {Scene} scene
 * @param {Vote} vote
 */
export function ballotOf({ run, change, before, tried, isAsking, isKept }, vote) {
  const example = run.examples[vote.example];
  const said = [...example.said].map((letter) => (letter === "p" ? 1 : -1));
  const codes = change && !isAsking ? [before, tried] : [before];
  const mismatches = (code) => code.map((codeword) => distance(codeword, said));
  const costs = codes.map((code, index) => vote.costs?.[index] ?? mismatches(code));
  return { ...example, said, codes, costs, change, isKept, classes: run.classes, decoder: run.decoder };
}

function allLowest(costs) {
  const least = Math.min(...costs);
  return range(costs.length).filter((row) => costs[row] === least);
}

/** Return the `rows` to show, in their own order, and the `contenders` among them, which the outcome is about. */
export function shownRows({ truth, costs, change }) {
  const essential = new Set([truth, ...costs.map(lowest)]);
  if (change && change.row !== null) essential.add(change.row);
  const latest = costs.at(-1);
  const nearestFirst = range(latest.length).sort((one, other) => latest[one] - latest[other]);
  const rows = [...new Set([...essential, ...nearestFirst])].slice(0, MOST_ROWS);
  rows.sort((one, other) => one - other);
  return { rows, contenders: new Set([...essential, ...allLowest(latest)]) };
}

/** Return what stands at the end of a class's row, such as "3 → 2, now wins". */
export function costWords({ costs, isKept }, row) {
  const [before, after = before] = costs;
  const figures = [...new Set([before[row], after[row]])].map(written).join(" → ");
  const how = (own) => (allLowest(own).length > 1 ? " a tie" : "");
  const [oldWinner, winner] = [before, after].map(lowest);
  if (row === winner && row === oldWinner) return `${figures}, wins${how(after)}`;
  if (row === winner) return `${figures}, ${isKept ? "now wins" : "would win"}${how(after)}`;
  if (row === oldWinner) return `${figures}, had won${how(before)}`;
  return figures;
}
