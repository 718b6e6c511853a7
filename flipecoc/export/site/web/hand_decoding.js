// Hamming decoding, as in core/decoders.py. It is the one algorithm that the browser holds.
//
// Class i is at the distance Σⱼ (1 − Mᵢⱼhⱼ)/2 from a row on which the nets say h, so a cell of 0 costs ½.
// The nearest class is the one with the greatest *agreement* Σⱼ Mᵢⱼhⱼ, and of equal ones the first.

import { withChange } from "../../../views/browser/web/picture/scene.js";

/** Return what a net says about each row, as −1 or +1, from the text of `pack_bits` in by_hand.py. */
function unpackBits(hexadecimal, rowCount) {
  const signs = new Int8Array(4 * hexadecimal.length);
  for (let place = 0; place < hexadecimal.length; place++) {
    const digit = parseInt(hexadecimal[place], 16);
    for (let bit = 0; bit < 4; bit++) signs[4 * place + bit] = digit & (0b1000 >> bit) ? 1 : -1;
  }
  return signs.subarray(0, rowCount);
}

/** Return each row's nearest class, and 1 where another class is as near. */
function nearest(agreements, rowCount) {
  const winners = new Int32Array(rowCount);
  const tied = new Uint8Array(rowCount);
  const best = agreements[0].slice();
  for (let owner = 1; owner < agreements.length; owner++) {
    const own = agreements[owner];
    for (let row = 0; row < rowCount; row++) {
      if (own[row] < best[row]) continue;
      tied[row] = own[row] === best[row] ? 1 : 0;
      if (own[row] > best[row]) winners[row] = owner;
      best[row] = own[row];
    }
  }
  return { winners, tied };
}

/** Return each net's `signs`, and the `decodings` with the code as it is and then after each change. */
export function decode(bits, rowCount, code, changes) {
  const signs = bits.map((text) => unpackBits(text, rowCount));
  const agreements = code.map(() => new Int32Array(rowCount));
  const addTerm = (owner, net, factor) => {
    for (let row = 0; row < rowCount; row++) agreements[owner][row] += factor * signs[net][row];
  };
  code.forEach((codeword, owner) => codeword.forEach((value, net) => addTerm(owner, net, value)));

  const decodings = [nearest(agreements, rowCount)];
  for (const change of changes) {
    addTerm(change.row, change.column, change.value - code[change.row][change.column]);
    code = withChange(code, change);
    decodings.push(nearest(agreements, rowCount));
  }
  return { signs, decodings };
}
