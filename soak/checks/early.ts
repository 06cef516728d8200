import { firstSightings, grantsOf, groupBy, isoTime, rowsOf } from './grants'
import type { Observations } from '../record'

/** No reader and no webhook has a version before the slot that holds for it. */
export function nothingEarly(record: Observations): string[] {
  const standing = groupBy(
    grantsOf(record).filter(({ revokedBy }) => !revokedBy),
    ({ versionId }) => versionId,
  )
  const shown = [
    ...firstSightings(record).map(({ versionId, read }) => ({ versionId, time: read.answered, to: 'A reader' })),
    ...rowsOf(record.deliveries, 'document.published').map(({ versionId, arrived }) => ({
      versionId: versionId ?? '',
      time: arrived,
      to: 'The receiver',
    })),
  ]
  return shown.flatMap(({ versionId, time, to }) => {
    // With no grant at all, the version is unreviewed and has no slot to be early for.
    const from = Math.min(...standing(versionId).map((grant) => grant.from))
    return time < from && from < Infinity ? [`${to} had ${versionId} at ${isoTime(time)}, before ${isoTime(from)}`] : []
  })
}
