// Flip it yourself with no server: a run for the player, made from the flips and from by_hand.py's data.

/** Each [row, column] as a flip, with the value that its cell has by then and the one that it gets. */
function flipsOf(startingCode, cells) {
  const code = startingCode.map((codeword) => codeword.slice());
  return cells.map(([row, column]) => {
    const old = code[row][column];
    const value = old > 0 ? -1 : 1;
    code[row][column] = value;
    return { row, column, old, value };
  });
}

/** The `scores` of some rows at each step from 0, and the rows that each flip `turned`. */
function scoreFlips(rows, code, flips) {
  const scored = new ScoredRows(code, rows);
  const scores = [scored.scores()];
  const turned = [];
  for (const flip of flips) {
    turned.push(scored.take(flip));
    scores.push(scored.scores());
  }
  return { scores, turned, curve: scores.map((score) => score.accuracy) };
}

function handSteps(words, fromStep, flips, validation, curves) {
  const last = flips.length;
  const opening = {
    verdict: "start",
    ...words.opening(fromStep, last),
    statistics: words.statistics(0, curves),
  };
  const steps = flips.map((flip, index) => {
    const number = index + 1;
    return {
      verdict: "accepted",
      sentence: words.sentence(flip, number, last, validation.scores[index], validation.scores[number]),
      why: "",
      statistics: words.statistics(number, curves),
      hands: words.hands(validation.turned[index]),
    };
  });
  return [opening, ...steps];
}

/**
 * What `by_hand_payload` gives the dashboard's player, less all that would take a second algorithm: why a flip
 * gained or lost, distances, samples to follow, notes and tabs.
 *
 * `runFile` is {player, hand}. `cells` are the flips as [row, column], from 0, and must lie within the code.
 */
function byHandRun(runFile, fromStep, cells, showTest) {
  const { player: algorithm, hand } = runFile;
  const chart = (key) => algorithm.charts.find((figure) => figure.key === key);
  const code = valuesAt(heatmapOf(chart("c")), fromStep);
  const flips = flipsOf(code, cells);
  const words = new HandWords(hand, algorithm.classes);
  const { basics, curve } = showTest ? hand.testShown : hand.testHidden;

  const validation = scoreFlips(hand.validation, code, flips);
  const curves = { validation: validation.curve };
  if (showTest) curves.test = scoreFlips(hand.test, code, flips).curve;

  const callouts = ["", ...flips.map((flip) => words.callout(flip))];
  const charts = [
    { ...handAccuracyMatrix(chart("a"), hand, code, flips), callouts },
    handCodeMatrix(chart("c"), hand, code, flips),
    handCurve(curve, hand.axes, Object.values(curves)),
  ];
  if (hand.regions) charts.push(handRegions(chart("regions"), hand, code, flips, validation.turned));

  const { name, tagline, classes, layout, reminder, dataNotes } = algorithm;
  return {
    name,
    tagline,
    classes,
    layout,
    reminder,
    dataNotes,
    ...basics,
    byHand: { ...basics.byHand, fromStep, flips: cells },
    steps: handSteps(words, fromStep, flips, validation, curves),
    charts,
    notes: [],
    tabs: [],
  };
}
