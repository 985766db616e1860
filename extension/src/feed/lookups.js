import { isPassing, pause } from "../content/retry.js";

// Short, so that a badge withdrawn on the server soon goes away here.
const FRESH_MS = 120_000;
const GATHER_MS = 60;
// Keeps a fast scroll well inside the server's rate limit.
const BETWEEN_BATCHES_MS = 500;
const BATCH_SIZE = 100;
const MAX_ENTRIES = 500;

/** Batched, briefly cached look-ups of accounts or links. @template Value */
export class Lookups {
  /** @type {Map<string, { value: Value | undefined, at: number }>} Oldest first. */
  #cache = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  #busy = false;

  /** @param {(keys: string[]) => Promise<{ results: Value[] }>} request @param {() => void} onAnswer @param {AbortSignal} signal */
  constructor(request, onAnswer, signal) {
    this.request = request;
    this.onAnswer = onAnswer;
    this.signal = signal;
  }

  /** What is known now. The rest is asked for, and `onAnswer` says when to look again. @param {string} key */
  get(key) {
    const entry = this.#cache.get(key);
    const age = entry ? Date.now() - entry.at : Infinity;
    if (age > FRESH_MS) {
      this.#wanted.add(key);
      if (!this.#busy) void this.#drain();
    }
    // A badge stays up while it is renewed, so that it does not blink, but not for as long as an outage.
    return age < 1.5 * FRESH_MS ? entry?.value : undefined;
  }

  async #drain() {
    this.#busy = true;
    let failures = 0;
    await new Promise((done) => setTimeout(done, GATHER_MS));
    while (this.#wanted.size && !this.signal.aborted) {
      // The newest are on screen. Any others that still are will be asked for again.
      const keys = [...this.#wanted].slice(-BATCH_SIZE);
      try {
        this.#store(keys, (await this.request(keys)).results);
        failures = 0;
      } catch (error) {
        if (isPassing(error)) await pause(failures++);
        else this.#store(keys, []);
      }
      this.#wanted.clear();
      this.onAnswer();
      await new Promise((done) => setTimeout(done, BETWEEN_BATCHES_MS));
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
