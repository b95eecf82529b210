import { locale } from './i18n.js';
import { randomSecret, settings } from './storage.js';
import { anySignal, pause, throwIfAborted, timeoutSignal } from './timing.js';

const ATTEMPTS = 5;
const TIMEOUT_MS = 90_000;
const LONGEST_RETRY_MS = 10_000;

/** A refusal, or with the code "network" no answer from the server itself. */
export class ApiError extends Error {
  /** @param {Partial<Api.Problem>} problem @param {number} [status] @param {number} [retryAfterMs] */
  constructor({ code = 'network', reason, detail, field, params, readings }, status = 0, retryAfterMs = 0) {
    super(detail);
    this.code = code;
    this.reason = reason;
    this.field = field;
    this.params = params;
    this.readings = readings;
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }

  /** Whether asking again is of no use. */
  get lasting() {
    return !this.passing && this.status < 500;
  }
}

/**
 * @typedef {object} Call
 * @property {object} [body] sent as JSON, or as it is if it is a Blob; it makes the call a POST
 * @property {'PATCH' | 'DELETE'} [method]
 * @property {string} [token] a seat's; without one, the session's cookie says who asks
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 */

/** Makes one attempt, and returns a successful response unread. @param {string} path @param {Call} call */
export async function send(path, { body, method, token, headers, signal }) {
  /** @type {Record<string, string>} */
  const sent = { 'Accept-Language': locale(), ...headers };
  if (token) sent.Authorization = `Bearer ${token}`;
  if (body) sent['Content-Type'] = body instanceof Blob ? 'text/plain' : 'application/json';
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`api/v1${path}`, { method: method ?? (body ? 'POST' : 'GET'), headers: sent, body: payload, signal });
  if (response.ok) return response;
  // A proxy's error page is not a problem document.
  const problem = await response.json().catch(() => ({}));
  const retryAfterMs = 1000 * Number(response.headers.get('Retry-After')) || 0;
  throw new ApiError(problem, response.status, retryAfterMs);
}

/** Counts whatever is not a refusal as a lost connection. @param {unknown} error */
export function asApiError(error) {
  return error instanceof ApiError ? error : new ApiError({});
}

/** @param {number} failures in a row @param {ApiError} error */
export function retryDelay(failures, error) {
  return Math.max(error.retryAfterMs, Math.min(150 * 2 ** failures, 3000)) * (1 + Math.random() / 4);
}

/**
 * Calls the API, and tries again while the server is away or busy. So every call must be safe to repeat.
 * @param {string} path @param {Call} [call] @returns {Promise<any>}
 */
export async function api(path, call = {}) {
  for (let attempt = 1; ; attempt++) {
    const signal = anySignal(timeoutSignal(TIMEOUT_MS), call.signal);
    try {
      const response = await send(path, { ...call, signal });
      return response.status === 204 ? null : await response.json();
    } catch (cause) {
      throwIfAborted(call.signal);
      const error = asApiError(cause);
      if (!error.passing || attempt === ATTEMPTS || error.retryAfterMs > LONGEST_RETRY_MS) throw error;
      await pause(retryDelay(attempt, error), call.signal);
    }
  }
}

/** Calls a route that makes something, with a key that keeps a retry from making two. @param {string} path @param {object} body */
export function create(path, body) {
  return api(path, { body, headers: { 'Idempotency-Key': randomSecret(), ...(settings.apiKey && { 'X-API-Key': settings.apiKey }) } });
}

/** Adds the parameters that have a value. @param {string} path @param {Record<string, unknown>} parameters */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? '') !== '');
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

/** By language, since the presets' names are the server's words. @type {Record<string, Api.RulesList>} */
const rulesLists = {};

/** @returns {Promise<Api.RulesList>} */
export async function loadRules() {
  return (rulesLists[locale()] ??= await api('/rules'));
}

/** @param {Api.RulesList} list @param {string} name */
export function rulesIn({ data }, name) {
  return data.find((rules) => rules.name === name) ?? data[0];
}

/** @param {string} name */
export async function rulesNamed(name) {
  return rulesIn(await loadRules(), name);
}
