import { groupBy, isoTime } from './grants'
import type { Event, History, Observations } from '../record'

/** A webhook hears nothing from before it was made, nor of its own changes. */
const UNHEARD = /^(workspace\.created|webhook\.)/

function nameOf({ workspace, action, at, documentId, versionId, deploymentId }: Event): string {
  return [workspace, action, isoTime(at), documentId, versionId, deploymentId].filter(Boolean).join(' ')
}

/** Audit rows and webhook ids pair off exactly, and every request is signed. */
export function everyEventDelivered({ deliveries }: Observations, { audit }: History): string[] {
  const expected = audit.filter(({ action }) => !UNHEARD.test(action))
  const rows = groupBy(expected, nameOf)
  const arrivals = groupBy(deliveries, nameOf)
  const underId = groupBy(deliveries, ({ id }) => id)
  return [
    ...deliveries.filter(({ verified }) => !verified).map(({ id }) => `The signature of ${id} is wrong`),
    ...[...new Set(deliveries.map(({ id }) => id))]
      .filter((id) => new Set(underId(id).map(nameOf)).size > 1)
      .map((id) => `${id} is the id of different events`),
    ...[...new Set([...expected, ...deliveries].map(nameOf))].flatMap((name) => {
      const ids = new Set(arrivals(name).map(({ id }) => id)).size
      return ids === rows(name).length ? [] : [`${name} has ${rows(name).length} audit rows and ${ids} webhook ids`]
    }),
  ]
}
