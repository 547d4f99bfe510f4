// A worker holds one object of the engine, and calls its methods as the page asks, one after another.

import { Comparer, Examiner, Simulation, initSync } from "../parts/engine.js";

const classes = { Comparer, Examiner, Simulation };

export interface Start {
  module: WebAssembly.Module;
  kind: keyof typeof classes;
  memory: string;
}

export interface Call {
  method: string;
  args: unknown[];
}

/** After a fatal error the engine's memory cannot be trusted. */
export type Reply = { result: unknown } | { error: string; isFatal: boolean };

let engine: object;

onmessage = ({ data }: MessageEvent<Start | Call>) => {
  if ("module" in data) {
    initSync({ module: data.module });
    engine = new classes[data.kind](data.memory);
    return;
  }
  let reply: Reply;
  try {
    const method = Reflect.get(engine, data.method) as (...args: unknown[]) => unknown;
    reply = { result: method.apply(engine, data.args) };
  } catch (error) {
    const isFromLibrary = error instanceof Error && error.name === "Error";
    reply = { error: isFromLibrary ? error.message : String(error), isFatal: !isFromLibrary };
  }
  postMessage(reply, { transfer: buffersIn(reply) });
};

/** The buffers of all the byte arrays in `value`. Handing them over is quicker than copying them. */
function buffersIn(value: unknown): Transferable[] {
  if (value instanceof Uint8Array) return [value.buffer];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}
