// What the picture works out from a run's numbers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ballotOf, costWords, shownRows, votesOf } from "../../flipecoc/views/browser/web/picture/ballot.js";
import { columnDistances, rowDistances } from "../../flipecoc/views/browser/web/picture/distances.js";
import { accuracyOf, codeAt, sceneAt } from "../../flipecoc/views/browser/web/picture/scene.js";
import {
  accuracyMove,
  cellWords,
  frameWords,
  groupWords,
  verdictWords,
} from "../../flipecoc/views/browser/web/picture/words.js";

const votes = (...examples) => examples.map((example) => ({ example }));
const fixed = { kind: "fixed", owner: 0, rival: 1, size: 1200, votes: votes(1, 2) };
const broken = { kind: "broken", owner: 1, rival: 0, size: 2, votes: votes(3) };

function step(verdict, [row, column, value], tried, groups) {
  return { verdict, cause: "Because.", change: { row, column, value }, tried, groups, votes: votes(0) };
}

/** A flip that is kept, one that is not, a cell that is set to 0, and a dropped net. */
const run = {
  classes: ["ant", "bee", "cat"],
  judged: "validation",
  decoder: { name: "hamming" },
  code: [
    [1, 1, -1],
    [1, -1, 1],
    [-1, -1, 1],
  ],
  saysPlus: [
    [0.25, 1, 0],
    [0.9, 0.8, 1],
    [null, null, null],
  ],
  validation: [0.5, 0.6, 0.6, 0.6001, 0.7],
  examples: { 1: { truth: 0, said: "npp" } },
  steps: [
    { verdict: "start", headline: "It starts.", cause: "", groups: [], votes: votes(0) },
    step("accepted", [0, 0, -1], 0.6, [fixed, broken]),
    step("rejected", [1, 1, 1], 0.4, [fixed, broken]),
    step("accepted", [1, 1, 0], 0.6001, []),
    step("accepted", [null, 2, 0], 0.7, []),
  ],
};
const at = (trial, settled = trial) => sceneAt(run, { settled, trial });

test("only accepted changes enter the code, and the run's own is left alone", () => {
  assert.deepEqual(codeAt(run, 4), [
    [-1, 1, 0],
    [1, 0, 0],
    [-1, -1, 0],
  ]);
  assert.deepEqual(
    [at(2).tried[1], at(2).code[1]],
    [
      [1, 1, 1],
      [1, -1, 1],
    ],
  );
  assert.deepEqual(run.code[0], [1, 1, -1]);
  assert.deepEqual([...at(3).trials[1]], [[1, 3]]);
});

test("a verdict that is held back changes nothing yet", () => {
  const scene = at(1, 0);
  assert.deepEqual(scene.code, run.code);
  assert.equal(scene.trials[0].size, 0);
  assert.deepEqual(votesOf(scene), votes(0));
  assert.equal(ballotOf(scene, { example: 1 }).costs.length, 1);
  assert.equal(accuracyMove(scene), "50.0% → ?");
  assert.equal(frameWords(scene), "on trial");
  assert.match(verdictWords(scene).cause, /on 25% of that class/);
});

test("A follows the sign of its cell, and a 0 or a class with no examples has none", () => {
  assert.deepEqual(
    [1, -1, 0].map((value) => accuracyOf(run, 0, 0, value)),
    [0.25, 0.75, null],
  );
  assert.equal(accuracyOf(run, 2, 0, -1), null);
  assert.deepEqual(cellWords(at(2), 1, 1), ["“bee”, net 2", "C: −1, A: 20.0%", "rejected at step 2"]);
});

test("distances are from the word on trial, and a 0 counts a half", () => {
  assert.deepEqual(rowDistances(at(1)), { own: 0, before: [null, 2, 3], after: [null, 3, 2] });
  assert.deepEqual(rowDistances(at(3)), { own: 1, before: [3, null, 1], after: [2.5, null, 1.5] });
  assert.deepEqual(columnDistances(at(1)), { own: 0, before: [null, 1, 2], after: [null, 2, 1] });
});

test("with no word on trial they are to the nearest, and a column's negation is 0 from it", () => {
  assert.deepEqual(rowDistances(at(0)).before, [2, 1, 1]);
  assert.deepEqual(columnDistances(at(0)).before, [1, 0, 0]);
  assert.deepEqual(rowDistances(at(4)), { own: null, before: [2, 1.5, 1.5], after: [1, 1.5, 1] });
});

test("a headline names the change and counts what it does", () => {
  const headlines = [1, 2, 3, 4].map((number) => verdictWords(at(number)).headline);
  assert.match(headlines[0], /^Flipping cell 1 of “ant” fixes 1,200 examples and breaks 2/);
  assert.match(headlines[1], /would fix 1,200 examples and break 2/);
  assert.match(headlines[2], /^Setting cell 2 of “bee” to 0/);
  assert.match(headlines[3], /^Dropping net 3/);
  assert.equal(accuracyMove(at(3)), "60.00% → 60.01%");
  assert.equal(groupWords(run, broken), "2 bee: taken for ant");
  assert.equal(verdictWords(sceneAt({ ...run, byHand: {} }, { settled: 1, trial: 1 })).lead, "");
});

test("fixed and broken examples take turns, and the side that decides comes first", () => {
  assert.deepEqual(votesOf(at(1)), votes(1, 3, 2));
  assert.deepEqual(votesOf(at(2)), votes(3, 1, 2));
  assert.deepEqual(votesOf(at(3)), votes(0));
});

test("a ballot counts mismatches unless it is given costs, and a tie goes to the first class", () => {
  const ballot = ballotOf(at(1), { example: 1 });
  assert.deepEqual(ballot.costs, [
    [2, 2, 1],
    [1, 2, 1],
  ]);
  assert.deepEqual(
    [0, 1, 2].map((row) => costWords(ballot, row)),
    ["2 → 1, now wins a tie", "2", "1, had won"],
  );
  const weighed = ballotOf(at(2), {
    example: 1,
    costs: [
      [1, 2, 3],
      [1, -0.5, 3],
    ],
  });
  assert.equal(costWords(weighed, 1), "2 → −0.5, would win");
});

test("of many classes, a ballot shows the true one, the changed one and the nearest", () => {
  const costs = [Array.from({ length: 20 }, (_, row) => 20 - row)];
  const { rows, contenders } = shownRows({ truth: 0, costs, change: { row: 3 } });
  assert.deepEqual(rows, [0, 3, 14, 15, 16, 17, 18, 19]);
  assert.deepEqual(contenders, new Set([0, 3, 19]));
});
