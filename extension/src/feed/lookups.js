import { isTemporary, backOff } from "../content/retry.js";

const DEBOUNCE_MS = 60;
const MAX_ENTRIES = 500;

/** @typedef {{ batchSize: number, betweenBatchesMs: number, freshMs: number }} Pace */
/** Keeps a fast scroll well inside the server's rate limit, and a withdrawn badge soon goes away. @type {Pace} */
export const NAME_PACE = { batchSize: 100, betweenBatchesMs: 500, freshMs: 120_000 };
/** A text runs the server's models, so a request is kept short. A ruling seldom changes. @type {Pace} */
export const TEXT_PACE = { batchSize: 4, betweenBatchesMs: 200, freshMs: 600_000 };

/** Batched, briefly cached look-ups of accounts, links or posts. @template Value */
export class Lookups {
  /** @type {Map<string, { value: Value | undefined, at: number }>} Oldest first. */
  #cache = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  #busy = false;

  /** @param {(keys: string[]) => Promise<{ results: Value[] }>} request
   * @param {Pace} pace @param {() => void} onAnswer @param {AbortSignal} signal */
  constructor(request, pace, onAnswer, signal) {
    this.pace = pace;
    this.request = request;
    this.onAnswer = onAnswer;
    this.signal = signal;
  }

  /** What is known now. The rest is asked for, and `onAnswer` says when to look again. @param {string} key */
  get(key) {
    const entry = this.#cache.get(key);
    const age = entry ? Date.now() - entry.at : Infinity;
    if (age > this.pace.freshMs) {
      this.#wanted.add(key);
      if (!this.#busy) void this.#drain();
    }
    // A badge stays up while it is renewed, so that it does not blink, but not for as long as an outage.
    return age < 1.5 * this.pace.freshMs ? entry?.value : undefined;
  }

  async #drain() {
    this.#busy = true;
    let failures = 0;
    await new Promise((done) => setTimeout(done, DEBOUNCE_MS));
    while (this.#wanted.size && !this.signal.aborted) {
      // The newest are on screen. Any others that still are will be asked for again.
      const keys = [...this.#wanted].slice(-this.pace.batchSize);
      try {
        this.#store(keys, (await this.request(keys)).results);
        failures = 0;
      } catch (error) {
        if (isTemporary(error)) await backOff(failures++);
        else this.#store(keys, []);
      }
      this.#wanted.clear();
      this.onAnswer();
      await new Promise((done) => setTimeout(done, this.pace.betweenBatchesMs));
    }
    this.#busy = false;
  }

  /** @param {string[]} keys @param {Value[]} values */
  #store(keys, values) {
    keys.forEach((key, index) => {
      this.#cache.delete(key);
      this.#cache.set(key, { value: values[index], at: Date.now() });
    });
    for (const key of [...this.#cache.keys()].slice(0, -MAX_ENTRIES)) this.#cache.delete(key);
  }
}
