// Requests to the referee. Addresses are relative, so the page works under any prefix.

import { Refusal, setOffline } from "./screen.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 40_000; // above the server's budget, and its time between pings

/** @typedef {{token?: string | null, body?: unknown}} Request A body makes it a POST. */

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** @type {(token?: string | null) => Record<string, string>} */
function headersFor(token) {
  return { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
}

/**
 * Asks once: for what must not be done twice.
 * @type {(path: string, request?: Request) => Promise<any>}
 */
export async function ask(path, { token, body } = {}) {
  let reply, value;
  try {
    reply = await fetch(path, {
      method: body === undefined ? "GET" : "POST",
      headers: headersFor(token),
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    value = await reply.json();
  } catch {
    throw Object.assign(new Refusal("the server cannot be reached"), { code: "unreachable" });
  }
  if (reply.ok) return value;
  const code = reply.status > 501 || value.code === "busy" ? "unreachable" : value.code;
  throw Object.assign(new Refusal(value.message), { code });
}

/**
 * Asks until the server answers, or the screen is left.
 * @type {(signal: AbortSignal, path: string, request?: Request) => Promise<any>}
 */
export async function insist(signal, path, request) {
  for (;;) {
    signal.throwIfAborted();
    let isLost = false;
    try {
      return await ask(path, request);
    } catch (error) {
      isLost = error instanceof Refusal && error.code === "unreachable";
      if (!isLost) throw error;
    } finally {
      setOffline(isLost && !signal.aborted);
    }
    await sleep(RETRY_MS);
  }
}

/**
 * Calls `onNews` at each event, until the stream ends or may have died while the phone slept.
 * It is read with fetch, since EventSource would put the token into the address.
 * @type {(signal: AbortSignal, path: string, token: string | null, onNews: () => void) => Promise<void>}
 */
export async function listen(signal, path, token, onNews) {
  const stream = new AbortController();
  const stop = () => stream.abort();
  const until = { signal: stream.signal };
  signal.addEventListener("abort", stop, until);
  document.addEventListener("visibilitychange", stop, until);
  window.addEventListener("online", stop, until);
  window.addEventListener("offline", stop, until);
  let watchdog = setTimeout(stop, PATIENCE_MS);
  try {
    const reply = await fetch(path, { headers: headersFor(token), ...until });
    const reader = reply.ok ? reply.body?.getReader() : undefined;
    while (reader && !(await reader.read()).done) {
      clearTimeout(watchdog);
      watchdog = setTimeout(stop, PATIENCE_MS);
      onNews();
    }
  } catch {
    // The caller asks for the view again, and that shows a lost connection.
  }
  clearTimeout(watchdog);
  if (!stream.signal.aborted) await sleep(RETRY_MS / 2);
  stop();
}
