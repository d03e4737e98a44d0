// Talking to the server, over a network that may drop at any moment.

export const READING_DELAY_MS = 500, SAVING_DELAY_MS = 3_000;
const PATIENCE_MS = 15_000;

/** The response, or null if none came. It never throws. */
export async function post(url, fields) {
  const body = new URLSearchParams(fields);
  try {
    const response = await fetch(url, {
      method: "POST",
      body,
      headers: { Accept: "application/json" },
      signal: AbortSignal.timeout(PATIENCE_MS),
      // A small request may outlive the page.
      keepalive: `${body}`.length < 20_000,
    });
    const text = await response.text();
    const [type] = (response.headers.get("Content-Type") ?? "").split(";");
    const { ok, status, redirected, url: cameFrom } = response;
    const json = type === "application/json" ? JSON.parse(text) : null;
    return { ok, status, redirected, cameFrom, text, json, isPage: type === "text/html" };
  } catch {
    return null;
  }
}

/** A way to ask for `task`, which then runs soon, but never twice at once. */
export function paced(task, delayMs) {
  let timer = null, running = null, wanted = null, ended = -Infinity;

  async function now() {
    clearTimeout(timer);
    timer = null;
    while (running) await running;
    wanted = null;
    await (running = task());
    [running, ended] = [null, performance.now()];
    if (wanted !== null) soon(wanted);
  }

  /** The wait counts from its last end, so the first key after a pause is answered at once. */
  function soon(ms = delayMs) {
    wanted = Math.max(wanted ?? 0, ms);
    if (!running) timer ??= setTimeout(now, ended + ms - performance.now());
  }

  return { soon, now };
}

/** Sets a text that a screen reader says aloud, and so only if it is news. */
export function tell(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
