// The distances that a step moves. Each list has null where there is nothing to measure.

/** Return the Hamming distance, as in core/distances.py: a 0 is half as far from ±1 as +1 is from −1. */
export function distance(first, second) {
  let total = 0;
  for (let place = 0; place < first.length; place++) total += Math.abs(first[place] - second[place]);
  return total / 2;
}

function columnsOf(code) {
  return code[0].map((_, column) => code.map((codeword) => codeword[column]));
}

function fromOne(words, own) {
  return words.map((word, other) => (other === own ? null : distance(word, words[own])));
}

/** Return, for each word, the least that `measure(one, other)` gives against any other. */
function toNearest(words, measure) {
  const least = words.map(() => Infinity);
  for (let one = 0; one < words.length; one++) {
    for (let other = 0; other < one; other++) {
      const apart = measure(one, other);
      least[one] = Math.min(least[one], apart);
      least[other] = Math.min(least[other], apart);
    }
  }
  return least.map((value) => (value === Infinity ? null : value));
}

function toNearestCodeword(code) {
  return toNearest(code, (one, other) => distance(code[one], code[other]));
}

/** A column and its negation give their nets the same task, so they count as 0 apart. */
function toMostAlikeColumn(columns, isInUse) {
  const negated = columns.map((column) => column.map((value) => -value));
  return toNearest(columns, (one, other) => {
    if (!isInUse[one] || !isInUse[other]) return Infinity;
    return Math.min(distance(columns[one], columns[other]), distance(columns[one], negated[other]));
  });
}

/**
 * Measure from the codeword on trial to each other one; or, if there is none, from each codeword to its nearest.
 * @param {Scene} scene
 */
export function rowDistances({ change, before, tried }) {
  const own = change?.row ?? null;
  const measure = (code) => (own === null ? toNearestCodeword(code) : fromOne(code, own));
  const old = measure(before);
  return { own, before: old, after: change ? measure(tried) : old };
}

/**
 * Measure from the column on trial to each other one that is in use; or, at step 0, to the most alike.
 * @param {Scene} scene
 */
export function columnDistances({ change, before, tried }) {
  const columns = columnsOf(before);
  const isInUse = columns.map((column) => column.some(Boolean));
  if (!change) {
    const nearest = toMostAlikeColumn(columns, isInUse);
    return { own: null, before: nearest, after: nearest };
  }
  const own = change.column;
  const measure = (words) => fromOne(words, own).map((value, column) => (isInUse[column] ? value : null));
  const old = measure(columns);
  // A column that is dropped moves nowhere: it leaves.
  return { own, before: old, after: change.row === null ? old : measure(columnsOf(tried)) };
}
