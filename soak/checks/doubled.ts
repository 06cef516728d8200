import { groupBy, rowsOf } from './grants'
import type { Event, History, Observations } from '../record'

/** The editors never repeat a text or let a version out twice, so any repeat is the product's. */
export function nothingDoubled(_record: Observations, { audit, versions }: History): string[] {
  const named = (action: string, key: keyof Event): string[] =>
    rowsOf(audit, action).map((row) => `${action} of ${row[key]}`)
  const all = [
    ...named('document.published', 'versionId'),
    ...named('document.unpublished', 'versionId'),
    ...named('deployment.live', 'deploymentId'),
    ...versions.map(({ documentId, text }) => `The save of ${JSON.stringify(text)} to ${documentId}`),
  ]
  const copies = groupBy(all, (name) => name)
  return [...new Set(all)]
    .filter((name) => copies(name).length > 1)
    .map((name) => `${name} is in history ${copies(name).length} times`)
}
