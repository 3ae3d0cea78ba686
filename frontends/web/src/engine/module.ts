// Fetches and compiles the engine, once for all workers.

import { XzReadableStream } from "xz-decompress";
import url from "../../engine/pkg/cgt.bin?url";
import { Failure } from "./failure.ts";

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15_000;

export type Arrival = { state: "loading"; share: number | undefined } | { state: "offline" | "ready" | "broken" };

let loading: Promise<WebAssembly.Module> | undefined;
let fetched = Response.error();
let arrival: Arrival = { state: "loading", share: undefined };
const watchers: ((arrival: Arrival) => void)[] = [];

function tell(news: Arrival): void {
  arrival = news;
  for (const watcher of watchers) watcher(news);
}

export function watchArrival(watcher: (arrival: Arrival) => void): void {
  watchers.push(watcher);
  watcher(arrival);
}

export function hasEngineArrived(): boolean {
  return arrival.state === "ready";
}

async function download(): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the host answered ${String(response.status)}`);
  fetched = response.clone();
  const total = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, sink): void {
      received += chunk.length;
      tell({ state: "loading", share: total > 0 ? Math.min(1, received / total) : undefined });
      sink.enqueue(chunk);
    },
  });
  return new Response(new XzReadableStream(response.body.pipeThrough(counter))).arrayBuffer();
}

/** Inputs wait for the engine, rather than fail and leave their variables unset. So this goes on until it gets something. */
export async function persistently<T>(attempt: () => Promise<T | undefined>): Promise<T> {
  for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, LAST_RETRY_MS)) {
    const result = await attempt();
    if (result !== undefined) {
      if (arrival.state === "offline") tell({ state: "ready" });
      return result;
    }
    tell({ state: "offline" });
    await new Promise((resolve) => {
      setTimeout(resolve, pause);
      addEventListener("online", resolve, { once: true });
    });
  }
}

async function load(): Promise<WebAssembly.Module> {
  try {
    const module = await WebAssembly.compile(await persistently(() => download().catch(() => undefined)));
    tell({ state: "ready" });
    return module;
  } catch (error) {
    tell({ state: "broken" });
    const help = `it needs a browser of 2024 or later (${String(error)})`;
    throw new Failure({ message: "this browser cannot run the engine", help });
  }
}

export function engineModule(): Promise<WebAssembly.Module> {
  return (loading ??= load());
}

/** The engine as the host sent it, once it has proved whole. Its body can be read once. */
export async function engineFile(): Promise<{ url: string; response: Response }> {
  await engineModule();
  return { url, response: fetched };
}
