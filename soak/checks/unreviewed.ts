import type { History, Observations } from '../record'
import { describeCall, firstSightings, grantsOf, groupBy, isoTime, isScheduledAlone, rowsOf } from './grants'

/** Whatever was served or recorded as published is a version, with its text, that someone let out and did not stop. */
export function nothingUnreviewed(record: Observations, { audit }: History): string[] {
  const grants = groupBy(grantsOf(record), ({ documentId, versionId }) => `${documentId} ${versionId}`)
  const wentOut = [
    ...firstSightings(record).map((page) => ({ ...page, how: `was served at ${isoTime(page.read.answered)}` })),
    ...rowsOf(audit, 'document.published')
      .filter(isScheduledAlone(record))
      .map((row) => ({ ...row, text: undefined, how: 'is published in history' })),
  ]
  return wentOut.flatMap(({ documentId, versionId, text, how }) => {
    const given = grants(`${documentId} ${versionId}`)
    const standing = given.find(({ revokedBy }) => !revokedBy)
    if (standing) {
      if (text === undefined || text === standing.text) return []
      return [`${versionId} ${how} as ${JSON.stringify(text)}, and was reviewed as ${JSON.stringify(standing.text)}`]
    }
    const stop = given.at(-1)?.revokedBy
    return [`${versionId} ${how}, ${stop ? `despite ${describeCall(stop)}` : 'though nobody armed or published it'}`]
  })
}
