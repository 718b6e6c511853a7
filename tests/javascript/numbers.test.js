import assert from "node:assert/strict";
import { test } from "node:test";

import { cellValue, count, lowest, percent, twoPercents } from "../../flipecoc/views/browser/web/numbers.js";

test("a half rounds up, whatever its last bits are", () => {
  assert.deepEqual([percent(0.0625), percent(0.285, 0), percent(1)], ["6.3%", "29%", "100.0%"]);
});

test("two shares get the decimals that tell them apart", () => {
  assert.deepEqual(twoPercents(0.5, 0.50001), ["50.000%", "50.001%"]);
  assert.deepEqual(twoPercents(0.5, 0.5), ["50.0%", "50.0%"]);
});

test("cells and counts are written for people", () => {
  assert.deepEqual([-1, 0, 1].map(cellValue), ["−1", "0", "+1"]);
  assert.deepEqual(
    [0, 1, 1234567].map((number) => count(number, "net")),
    ["0 nets", "1 net", "1,234,567 nets"],
  );
});

test("of equal values, the first is the lowest", () => {
  assert.equal(lowest([3, 1, 1]), 1);
});
