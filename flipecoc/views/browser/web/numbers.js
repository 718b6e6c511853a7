// Small sums, and how numbers and names are written.

export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** Return the whole numbers from 0 to `length` − 1. */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

/** Return the place of the lowest value; of equal ones, the first. */
export function lowest(values) {
  return values.indexOf(Math.min(...values));
}

/** Round as experiments/rounding.py does: a half goes up, whatever the float's last bits say. */
export function percent(share, digits = 1) {
  const trueDecimals = 9;
  const scale = 10 ** digits;
  const size = Number((100 * share * scale).toFixed(trueDecimals - digits));
  return `${(Math.floor(size + 0.5) / scale).toFixed(digits)}%`;
}

/** Write two shares with as many decimals as it takes to show that they differ, up to three. */
export function twoPercents(before, after) {
  const digits = [1, 2, 3].find((each) => percent(before, each) !== percent(after, each)) ?? 1;
  return [percent(before, digits), percent(after, digits)];
}

/** Write a number with a true minus sign. */
export function written(number) {
  return String(number).replace("-", "−");
}

/** Write a cell of C: −1, 0 or +1. */
export function cellValue(value) {
  return value > 0 ? "+1" : written(value);
}

/** `toLocaleString` would first load the locale's data, for which the first picture would wait. */
export function withCommas(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function count(number, noun) {
  return number === 1 ? `1 ${noun}` : `${withCommas(number)} ${noun}s`;
}

export function quoted(name) {
  return `“${name}”`;
}
