import type { Fault, Witnessed } from '../record'
import { when } from './grants'

/** A pool finds its dead connections one request at a time. */
const AFTERMATH_MS = 2000

/** A stopping server answers 503. Requests fail while the database is down, and when it has ended a paused server's transaction. */
const MAY_CAUSE: Partial<Record<Fault['kind'], number>> = { SIGTERM: 503, SIGSTOP: 500, 'database crash': 500 }

/** No instance ends or stays down by itself, and each server error has a fault that explains it. */
export function instancesHeldUp({ errors, faults, incidents }: Witnessed): string[] {
  const unexplained = errors.filter(
    ({ status, request, at }) =>
      !faults.some(
        ({ kind, url = '', from, to }) =>
          MAY_CAUSE[kind] === status && request.includes(`${url}/`) && from <= at && at <= to + AFTERMATH_MS,
      ),
  )
  return [
    ...incidents,
    ...unexplained.map(({ request, status, at, body }) => `${when(at)} ${request}: ${status} ${body}`),
  ]
}
