// Python, in a worker so that the page never waits for it. Requests go one at a time, in order.

import { entries, keep } from "./storage.js";

/** @typedef {"starting" | "ready" | "slow" | "failed"} State */
/** @typedef {{place: number, source: string, request: object}} Question */

const SLOW_MILLISECONDS = 2000;
// Only a worker made from a blob is bound by the page's content security policy when the host sends no headers.
const OPENING = `onmessage = ({data}) => import(data.script).then((worker) => worker.start(data)).catch(
  (error) => postMessage({failed: String(error)}))`;

export class Python {
  /** The first is being answered. @type {{question: Question, resolve: Function, reject: Function}[]} */
  #queue = [];
  /** @type {Worker | undefined} */
  #worker;
  /** @type {State} */
  #state = "starting";
  #timer = 0;
  #addresses;
  #tell;

  /**
   * @param {{runtime: string, course: string}} addresses
   * @param {(state: State, reason?: string) => void} tell hears each change of state
   */
  constructor(addresses, tell) {
    this.#addresses = addresses;
    this.#tell = tell;
  }

  start() {
    this.#become("starting");
    try {
      const opening = URL.createObjectURL(new Blob([OPENING], { type: "text/javascript" }));
      this.#worker = new Worker(opening, { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#hear(data);
      this.#worker.onerror = (event) => this.#hear({ failed: event.message ?? "The worker was refused." });
      this.#worker.postMessage({ script: new URL("worker.js", import.meta.url).href, ...this.#addresses });
    } catch (error) {
      this.#hear({ failed: String(error) });
    }
  }

  /** An activity's reply. It rejects with a message for the reader. @type {(question: Question) => Promise<any>} */
  ask(question) {
    return new Promise((resolve, reject) => {
      if (this.#queue.push({ question, resolve, reject }) === 1) this.#next();
    });
  }

  /** End whatever is running, and start afresh. Nothing gentler works without headers that static hosts lack. */
  stop(message = "Stopped. If this was your code, look for a loop that never ends.") {
    this.#worker?.terminate();
    this.#queue.shift()?.reject(new Error(message));
    this.start();
  }

  /** @type {(state: State, reason?: string) => void} */
  #become(state, reason) {
    clearTimeout(this.#timer);
    this.#state = state;
    this.#tell(state, reason);
  }

  #next() {
    if (this.#state === "failed") {
      for (const { reject } of this.#queue.splice(0)) reject(new Error("This needs Python, which could not start."));
    } else if (this.#state === "ready" && this.#queue.length) {
      this.#worker?.postMessage({ ...this.#queue[0].question, kept: entries() });
      this.#timer = setTimeout(() => this.#become("slow"), SLOW_MILLISECONDS);
    }
  }

  /** @param {{keep?: string, reply?: string, error?: string, failed?: string}} message */
  #hear({ keep: fresh, reply, error, failed }) {
    if (fresh) return keep(JSON.parse(fresh));
    if (failed && this.#state !== "starting") return this.stop(`Python broke down, and has started again. ${failed}`);
    if (reply) this.#queue.shift()?.resolve(JSON.parse(reply));
    if (error) this.#queue.shift()?.reject(new Error(`Something went wrong in the course itself. ${error}`));
    if (failed) this.#worker?.terminate();
    this.#become(failed ? "failed" : "ready", failed);
    this.#next();
  }
}
