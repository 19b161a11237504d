// Requests to the referee. Addresses are relative, so the page works under any prefix.

import { language, t } from "./language.js";
import { inPlainWords } from "./rule_names.js";
import { notify, Refusal, setOffline } from "./screen.js";

const RETRY_MS = 1000;
const GUESS_MS = 5000; // between tries, while the server holds back an address for wrong codes
const PATIENCE_MS = 40_000; // above the server's budget, and its time between pings

/** @typedef {{token?: string | null, body?: unknown, method?: string, isFile?: boolean}} Request */

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * A hidden tab waits, since a browser has only six connections to a site for all its tabs.
 * @param {AbortSignal} signal
 */
export async function whenVisible(signal) {
  while (document.hidden) {
    await new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { once: true, signal });
    });
  }
}

/** @type {(token?: string | null) => Record<string, string>} A proxy's login may need Authorization. */
function headersFor(token) {
  return { "content-type": "application/json", ...(token && { "numgame-token": token }) };
}

/** @param {string} path The referee words its reply in the page's language. */
function inLanguage(path) {
  return `${path}${path.includes("?") ? "&" : "?"}language=${language}`;
}

/**
 * Asks once: for what must not be done twice. A body means POST, and a file comes as a Blob.
 * @type {(path: string, request?: Request) => Promise<any>}
 */
export async function ask(path, { token, body, method = body ? "POST" : "GET", isFile } = {}) {
  let reply, value;
  try {
    reply = await fetch(inLanguage(path), {
      method,
      headers: headersFor(token),
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    value = await (isFile && reply.ok ? reply.blob() : reply.json());
  } catch {
    throw new Refusal(t("the server cannot be reached"), "unreachable");
  }
  if (reply.ok) return value;
  const code = reply.status > 501 || value.code === "busy" ? "unreachable" : value.code;
  throw new Refusal(inPlainWords(value), code);
}

/**
 * Asks until the server answers, or the screen is left.
 * @type {(signal: AbortSignal, path: string, request?: Request) => Promise<any>}
 */
export async function insist(signal, path, request) {
  for (let code = ""; ; await sleep(code === "unreachable" ? RETRY_MS : GUESS_MS)) {
    signal.throwIfAborted();
    if (code === "too_many_guesses") notify("");
    code = "";
    try {
      return await ask(path, request);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      code = error.code;
      if (code === "too_many_guesses") {
        notify(t("{refusal}. This page goes on by itself.", { refusal: error.message }));
      } else if (code !== "unreachable") throw error;
    } finally {
      setOffline(code === "unreachable" && !signal.aborted);
    }
  }
}

/**
 * Calls `onNews` at each event, until the stream ends or may have died while the phone slept.
 * It is read with fetch, since EventSource would put the token into the address.
 * @type {(signal: AbortSignal, path: string, token: string | null, onNews: () => void) => Promise<void>}
 */
export async function listen(signal, path, token, onNews) {
  if (document.hidden) return whenVisible(signal);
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
