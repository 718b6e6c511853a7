// Hamming decoding, as in core/decoders.py. It is the one algorithm that the browser holds.

import { sum } from "../../../views/browser/web/numbers.js";

/** What a net says about each row, as −1 or +1, from the text of `pack_bits` in by_hand.py. */
function unpackBits(hexadecimal, rowCount) {
  const signs = new Int8Array(rowCount);
  for (let first = 0; first < rowCount; first += 4) {
    const digit = parseInt(hexadecimal[first / 4], 16);
    for (let bit = 0; bit < 4 && first + bit < rowCount; bit++) {
      signs[first + bit] = digit & (0b1000 >> bit) ? 1 : -1;
    }
  }
  return signs;
}

/**
 * The nearest codeword to each of some rows, kept current as cells of the code change.
 *
 * Class i is at the distance Σⱼ (1 − Mᵢⱼhⱼ)/2 from a row on which the nets say h, so a cell of 0 costs ½.
 * The nearest class is the one with the greatest *agreement* Σⱼ Mᵢⱼhⱼ, and of equal ones the first.
 */
export class HammingDecoding {
  /** `bits` has a packed text for each net. */
  constructor(code, bits, rowCount) {
    this.code = code.map((codeword) => codeword.slice());
    this.signs = bits.map((text) => unpackBits(text, rowCount));
    this.agreements = code.map(() => new Int32Array(rowCount));
    code.forEach((codeword, owner) => codeword.forEach((value, net) => this.addTerm(owner, net, value)));
    /** For each row: the nearest class, its agreement, and 1 if another class is as near. */
    this.winners = new Int32Array(rowCount);
    this.best = new Int32Array(rowCount);
    this.tied = new Uint8Array(rowCount);
    for (let row = 0; row < rowCount; row++) this.decide(row);
  }

  addTerm(owner, net, factor) {
    const agreements = this.agreements[owner];
    const signs = this.signs[net];
    for (let row = 0; row < signs.length; row++) agreements[row] += factor * signs[row];
  }

  decide(row) {
    let best = -Infinity;
    for (let owner = 0; owner < this.agreements.length; owner++) {
      const agreement = this.agreements[owner][row];
      if (agreement > best) {
        best = agreement;
        this.winners[row] = owner;
        this.tied[row] = 0;
      } else if (agreement === best) {
        this.tied[row] = 1;
      }
    }
    this.best[row] = best;
  }

  /** Set one cell. Returns the rows whose winner or tie it changes, each with the winner that it had. */
  change(owner, net, value) {
    const factor = value - this.code[owner][net];
    this.code[owner][net] = value;
    const agreements = this.agreements[owner];
    const signs = this.signs[net];
    const changed = [];
    for (let row = 0; row < signs.length; row++) {
      const before = agreements[row];
      agreements[row] += factor * signs[row];
      // Only this class moves, so it matters only where it was or becomes a nearest one.
      if (before < this.best[row] && agreements[row] < this.best[row]) continue;
      const formerWinner = this.winners[row];
      const wasTied = this.tied[row];
      this.decide(row);
      if (this.winners[row] !== formerWinner || this.tied[row] !== wasTied)
        changed.push({ row, formerWinner });
    }
    return changed;
  }
}

/** Rows whose classes are known, and how many of them the code gets right. */
export class ScoredRows {
  /** The rows come class by class. */
  constructor(code, { bits, classSizes }) {
    this.owners = classSizes.flatMap((size, owner) => Array(size).fill(owner));
    this.decoding = new HammingDecoding(code, bits, this.owners.length);
    this.right = sum(this.owners.map((owner, row) => Number(this.decoding.winners[row] === owner)));
  }

  accuracy() {
    return this.right / this.owners.length;
  }

  /** Make a flip. Returns the rows that it fixes and breaks, each with the wrong class that it had or gets. */
  take({ row: changedClass, column, value }) {
    const { winners } = this.decoding;
    const fixed = [];
    const broken = [];
    for (const { row, formerWinner } of this.decoding.change(changedClass, column, value)) {
      const owner = this.owners[row];
      if (winners[row] === formerWinner) continue;
      if (winners[row] === owner) {
        fixed.push({ row, owner, rival: formerWinner });
        this.right += 1;
      } else if (formerWinner === owner) {
        broken.push({ row, owner, rival: winners[row] });
        this.right -= 1;
      }
    }
    return { fixed, broken };
  }
}
