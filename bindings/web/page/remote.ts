// An object of the engine that lives in a worker.

import engineBase64 from "../parts/engine.gz";
import workerScript from "../parts/worker.txt";
import { element } from "./dom.js";
import { kept } from "./work.js";
import type { Call, Reply, Start } from "./worker.js";

/** The error of the calls that were under way when their worker was ended on purpose. */
export class Stopped extends Error {}

/** The error of a call that has broken its worker. The next call starts a new one. */
export class Broken extends Error {}

/** The budget of each worker. It survives a reload, but is no part of the work that is shared. */
export const memoryBudget = element("memory", HTMLSelectElement);
memoryBudget.value = kept().memory ?? memoryBudget.value;

const workerAddress = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
const compiled = compile();

async function compile(): Promise<WebAssembly.Module> {
  const gzipped = await fetch(`data:application/gzip;base64,${engineBase64}`);
  const bytes = gzipped.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

type Arguments<Method> = Method extends (...args: infer List) => unknown ? List : never;
type Result<Method> = Method extends (...args: never[]) => infer Value ? Value : never;

export class Remote<Engine> {
  #worker?: Promise<Worker>;
  /** The calls that are under way. Replies come in the same order. */
  #waiting: { resolve: (result: unknown) => void; reject: (error: unknown) => void }[] = [];

  constructor(private readonly kind: Start["kind"]) {}

  call<Name extends keyof Engine & string>(
    method: Name,
    ...args: Arguments<Engine[Name]>
  ): Promise<Result<Engine[Name]>> {
    const started = (this.#worker ??= this.#start());
    const reply = new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      started.then((worker) => worker.postMessage({ method, args } satisfies Call), reject);
    });
    return reply as Promise<Result<Engine[Name]>>;
  }

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  /** Ends the worker at once, with all that it holds. */
  end(reason: Error = new Stopped()): void {
    void this.#worker?.then((worker) => worker.terminate());
    this.#worker = undefined;
    for (const call of this.#waiting.splice(0)) call.reject(reason);
  }

  #start(): Promise<Worker> {
    const started = compiled.then((module) => {
      const worker = new Worker(workerAddress);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (this.#worker === started) this.#receive(data);
      };
      worker.onerror = (event) => this.#receive({ error: event.message, isFatal: true });
      worker.postMessage({ module, kind: this.kind, memory: memoryBudget.value } satisfies Start);
      return worker;
    });
    return started;
  }

  #receive(reply: Reply): void {
    if ("result" in reply) {
      this.#waiting.shift()?.resolve(reply.result);
    } else if (reply.isFatal) {
      this.end(new Broken(`the engine has stopped, probably for lack of memory (${reply.error})`));
    } else {
      this.#waiting.shift()?.reject(new Error(reply.error));
    }
  }
}
