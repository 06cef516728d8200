import { isoTime } from './grants'
import type { Fault, Observations } from '../record'

/** How long errors may go on after a fault, since a pool finds its dead connections one request at a time. */
const AFTERMATH_MS = 2000

/**
 * The statuses that each fault may cause. A paused server's requests fail because the database has ended their
 * transactions.
 */
const MAY_CAUSE: Partial<Record<Fault['kind'], number[]>> = {
  SIGTERM: [503],
  SIGSTOP: [500, 503],
  'database crash': [503],
}

/** No instance ends or stays down by itself, and each server error has a fault that explains it. */
export function instancesHeldUp({ errors, faults, incidents }: Observations): string[] {
  const unexplained = errors.filter(
    ({ status, request, at }) =>
      !faults.some(
        ({ kind, url = '', from, to }) =>
          MAY_CAUSE[kind]?.includes(status) && request.includes(`${url}/`) && from <= at && at <= to + AFTERMATH_MS,
      ),
  )
  return [
    ...incidents,
    ...unexplained.map(({ request, status, at, body }) => `${isoTime(at)} ${request}: ${status} ${body}`),
  ]
}
