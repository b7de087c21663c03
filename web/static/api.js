// Requests. Each is safe to repeat, so one that is cut off is sent again until it is answered.
import { banner } from "./ui.js";

let working = 0;

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Marks the page as busy for as long as `work` takes. */
export async function busy(work) {
  working += 1;
  document.body.dataset.idle = false;
  try {
    return await work();
  } finally {
    setTimeout(() => (document.body.dataset.idle = --working === 0));
  }
}

function refused(message) {
  return Object.assign(new Error(message), { forPlayer: true });
}

async function fetchUntilAnswered(path, options) {
  for (let cutOff = false; ; await sleep(1000)) {
    try {
      const answer = await fetch(`api/${path}`, options);
      const text = await answer.text();
      if (cutOff) banner(null);
      return { ok: answer.ok, text };
    } catch {
      cutOff = true;
      banner("The server is not answering.", "Nothing is lost: start Petrograd again, and play goes on.");
    }
  }
}

/** The answer's text. `body` is sent as JSON, unless it is a file's bytes. */
export function fetchText(path, body, method = body === undefined ? "GET" : "POST") {
  return busy(async () => {
    const json = body !== undefined && !(body instanceof ArrayBuffer);
    const { ok, text } = await fetchUntilAnswered(path, {
      method,
      body: json ? JSON.stringify(body) : body,
      headers: json ? { "content-type": "application/json" } : {},
    });
    if (ok) return text;
    throw refused(text.startsWith("{") && JSON.parse(text).error || "The server failed; its terminal says why.");
  });
}

/** The answer as JSON. A refusal is thrown, with a message for the player. */
export async function request(...asked) {
  const answer = JSON.parse(await fetchText(...asked));
  if (answer.refusal) throw refused(answer.refusal);
  return "result" in answer ? answer.result : answer;
}

let gameInfos;

/** The games on offer, by name. */
export async function catalogue() {
  gameInfos ??= new Map((await request("catalogue")).map((gameInfo) => [gameInfo.name, gameInfo]));
  return gameInfos;
}

export async function upload(path, file) {
  if (file.size > 32_000_000) throw refused("That file is too large to be a game or a scenario.");
  return request(path, await file.arrayBuffer());
}

/** Asks again for as long as the answer waits for the compiler and is `wanted`. Null if it is not. */
export async function onceCompiled(ask, onWait, wanted) {
  for (; wanted(); await sleep(1000)) {
    const answer = await ask();
    if (!answer?.compiling) return answer;
    onWait();
  }
  return null;
}
