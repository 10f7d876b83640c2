// Talking to the server.

import { sentence } from "./dom.js";

const PATIENCE = 400; // milliseconds; work that ends sooner is cheaper to wait for than to stop

/** The server said no, or did not answer. `passing` troubles are worth another try. */
export class Refusal extends Error {
  constructor({ cause, remedy = "", file = null, line = null, key = "" }, passing = false) {
    super(`${key ? `${key}: ${cause}` : sentence(cause)}. ${remedy}`.trim());
    Object.assign(this, { line, passing });
    this.plain = `${sentence(cause)}. ${remedy}`.trim();
    this.located = (line ? `Line ${line}: ` : "") + this.message;
    this.filed = (file && line ? `In ${file}, line ${line}: ` : "") + this.message;
  }
}

async function reaching(promise, signal) {
  try {
    const value = await promise;
    signal?.throwIfAborted();
    return value;
  } catch {
    signal?.throwIfAborted();
    const remedy = "Check that `boardodds serve` is still running. Your work is kept in this browser.";
    throw new Refusal({ cause: "the studio does not answer", remedy }, true);
  }
}

async function send(route, body, signal, accept = "*/*") {
  const options = body && { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json", accept } };
  const response = await reaching(fetch(`/api/${route}`, { ...options, signal }), signal);
  if (response.ok) return response;
  throw new Refusal((await reaching(response.json(), signal)).error, response.status === 503);
}

export const ask = async (route, body, signal) => reaching((await send(route, body, signal)).json(), signal);
export const askFile = async (route, body, signal) => reaching((await send(route, body, signal)).blob(), signal);

/** The lines of a job: its progress, and last its result. */
export async function* follow(route, body, signal) {
  const reader = (await send(route, body, signal, "application/x-ndjson")).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read; !(read = await reaching(reader.read(), signal)).done; ) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield await checked(line, signal);
  }
  if (rest) yield await checked(rest, signal);
}

async function checked(line, signal) {
  const update = await reaching(Promise.resolve(line).then(JSON.parse), signal); // the last may be cut short
  if (update.error) throw new Refusal(update.error);
  return update;
}

/**
 * `job(signal)`, made to run one at a time. Calls that come meanwhile share one later run, and a slow
 * run is aborted for it. So replies arrive in order, and an old one never replaces a newer one.
 */
export function latest(job) {
  let running = null;
  let wanted = false;
  return async function request() {
    if (running) {
      const { controller, begun } = running;
      const giveUp = () => running?.controller === controller && controller.abort();
      if (!wanted) setTimeout(giveUp, begun + PATIENCE - performance.now());
      wanted = true;
      return;
    }
    running = { controller: new AbortController(), begun: performance.now() };
    try {
      await job(running.controller.signal);
    } catch (error) {
      if (error.name !== "AbortError") throw error;
    } finally {
      running = null;
      if (wanted) {
        wanted = false;
        request();
      }
    }
  };
}

/** For `catch`: hands a refusal to `show`, and lets any other error go on. */
export const refused = (show) => (error) => {
  if (!(error instanceof Refusal)) throw error;
  show(error);
};

export async function upload(file) {
  const most = 1_400_000; // what fits in a request once encoded
  if (file.size > most) {
    const remedy = "Use the command line for a file this large.";
    throw new Refusal({ cause: `the file is over the studio's limit of ${most / 1e6} MB`, remedy });
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}
