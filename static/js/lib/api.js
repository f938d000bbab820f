/** Talks to the server. */

export class ApiError extends Error {
  /**
   * @param {number} status 0 when no answer came
   * @param {{message: string, [detail: string]: any}} details the reply's `error`
   */
  constructor(status, details) {
    super(details.message);
    this.status = status;
    this.details = details;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/**
 * Gives the reply's JSON, or throws an ApiError whose message can be shown as it is.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] sent as JSON, unless it is a form or a file
 * @param {number} [patience] in milliseconds
 * @returns {Promise<any>}
 */
export async function api(method, path, body, patience = 15000) {
  const raw = body === undefined || body instanceof FormData || body instanceof Blob;
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  let status = 0;
  let reply;
  try {
    const response = await fetch(path, {
      method,
      headers: raw ? {} : { "Content-Type": "application/json" },
      body: raw ? body : JSON.stringify(body),
      signal: stop.signal,
    });
    reply = await response.json();
    if (response.ok) return reply;
    status = reply.error ? response.status : 0;
  } catch {
    // Whatever is not our JSON came from the network or a Wi-Fi login page, and not from us.
  } finally {
    clearTimeout(timer);
  }
  throw new ApiError(status, status ? reply.error : { message: "The server cannot be reached." });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}
