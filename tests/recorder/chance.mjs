// Seeded choices, so that a seed always gives the same scenario.
import { createHash } from "node:crypto";

export class Chance {
  #seed;
  #draws = 0;

  /** @param {string} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  /** @param {number} probability */
  happens(probability) {
    return this.#fraction() < probability;
  }

  /**
   * @template T
   * @param {readonly T[]} items
   */
  pick(items) {
    return items[Math.floor(this.#fraction() * items.length)];
  }

  /**
   * @template T
   * @param {number} fewest
   * @param {number} most
   * @param {() => T} make
   */
  several(fewest, most, make) {
    return Array.from({ length: fewest + Math.floor(this.#fraction() * (most - fewest + 1)) }, make);
  }

  /**
   * @template T
   * @param {number} probability
   * @param {() => T} make
   */
  perhaps(probability, make) {
    return this.happens(probability) ? make() : undefined;
  }

  #fraction() {
    return createHash("sha256").update(`${this.#seed}/${this.#draws++}`).digest().readUInt32BE() / 2 ** 32;
  }
}
