// The two ends of the line between a page and the worker in which its bots think.

const failure = (why) => JSON.stringify({ Err: why });

export class Thinker {
  #worker = new Worker(new URL("worker.js", globalThis.turnbackFolder), { type: "module" });
  #isReady = false;
  #waiting = [];

  constructor(program, onAnswer) {
    this.#worker.postMessage(program);
    this.#worker.onerror = (event) => onAnswer(failure(`the bots cannot run: ${event.message ?? "worker.js did not load"}`));
    this.#worker.onmessage = ({ data }) => (this.#isReady ? onAnswer(data) : this.#begin());
  }

  #begin() {
    this.#isReady = true;
    this.#waiting.splice(0).forEach((question) => this.ask(question));
  }

  ask(question) {
    if (this.#isReady) this.#worker.postMessage(question);
    else this.#waiting.push(question);
  }

  stop() {
    this.#worker.terminate();
  }
}

export function answerQuestions(answer) {
  self.onmessage = ({ data }) => {
    try {
      postMessage(answer(data));
    } catch (error) {
      postMessage(failure(`a bot panicked: ${globalThis.turnbackPanic ?? error}`));
    }
  };
  postMessage("ready");
}
