// How text, ticks and labels are made to fit.

import assert from "node:assert/strict";
import { test } from "node:test";

import { spread } from "../../flipecoc/views/browser/web/picture/curve.js";
import { ticks } from "../../flipecoc/views/browser/web/svg/axes.js";
import { Pen, SMALLEST_TYPE } from "../../flipecoc/views/browser/web/svg/pen.js";
import { markup, target, text } from "../../flipecoc/views/browser/web/svg/shapes.js";

/** Each letter is as wide as the type is large. */
const pen = new Pen((content) => [...content].length, 14);

test("text wraps before it shrinks, and several texts share a size", () => {
  assert.deepEqual(pen.fit(["abc def"], { width: 50, height: 40 }, 14), {
    size: 14,
    lines: [["abc", "def"]],
  });
  assert.deepEqual(pen.fit(["a", "abc def"], { width: 70, height: 14 }, 14), {
    size: 10,
    lines: [["a"], ["abc def"]],
  });
});

test("text that no size fits keeps both its ends", () => {
  const { size, lines } = pen.fit([`start${"x".repeat(60)}end`], { width: 120, height: 12 }, 14);
  assert.equal(size, SMALLEST_TYPE);
  assert.match(lines[0][0], /^start.*….*end$/);
  assert.ok(pen.width(lines[0][0], size) <= 120);
});

test("ticks are round, within their limits, and whole if they must be", () => {
  assert.deepEqual(ticks([-0.5, 18.5], 5), [0, 5, 10, 15]);
  assert.deepEqual(ticks([0.05, 0.35], 4), [0.1, 0.2, 0.3]);
  assert.deepEqual(ticks([-0.5, 1.5], 10, true), [0, 1]);
});

test("labels keep their order, their distance and their limits", () => {
  assert.deepEqual(spread([80, 20], 10, 0, 100), [80, 20]);
  assert.deepEqual(spread([51, 50, -5], 10, 0, 100), [60, 50, 0]);
  assert.deepEqual(spread([100, 99, 98], 10, 0, 100), [100, 90, 80]);
});

test("a file has text as text, and nothing that only answers the pointer", () => {
  assert.match(markup(text(0, 0, '<a & "b">\x07', { size: 10 })), />&lt;a &amp; &quot;b&quot;&gt; <\/text>$/);
  assert.equal(markup(target({ x: 0, y: 0, width: 1, height: 1 }, "a", "A", 1, 1)), "");
});
