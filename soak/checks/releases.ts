import { LAUNCHES, type Authorization, type History, type Observations } from '@/soak/record'
import { groupBy, isoTime } from './grants'

const versionsOf = (items: { versionId: string }[]): string =>
  items
    .map(({ versionId }) => versionId)
    .sort()
    .join()

/** A release goes out as someone authorized it, all of it in one deployment and not early, and a reader has all of it or none. */
export function noReleaseInPart({ authorizations, reads }: Observations, { released }: History): string[] {
  const pagesOf = groupBy(released, ({ releaseId }) => releaseId)
  const releaseOf = new Map(released.map(({ versionId, releaseId }) => [versionId, releaseId]))
  const startOf = (id: string): number =>
    Math.min(
      ...authorizations
        .filter(({ releaseId, items }) => releaseId === id && versionsOf(items) === versionsOf(pagesOf(id)))
        .map(({ at }) => at),
    )

  const inHistory = [...new Set(releaseOf.values())].flatMap((id) => {
    if (startOf(id) === Infinity) return `Release ${id} went out with other versions than anyone authorized`
    return new Set(pagesOf(id).map(({ deploymentId }) => deploymentId)).size > 1
      ? `Release ${id} went out in parts`
      : []
  })
  const inReads = reads.flatMap(({ collection, pages, answered }) => {
    if (collection !== LAUNCHES || !pages[0]) return []
    const id = releaseOf.get(pages[0].versionId) ?? ''
    if (versionsOf(pages) !== versionsOf(pagesOf(id))) return `A list at ${isoTime(answered)} had part of release ${id}`
    return answered < startOf(id) ? `A list at ${isoTime(answered)} had release ${id} early` : []
  })
  return [...inHistory, ...inReads]
}

/** Each version of a release replaced the one that its authorizer was shown before it. */
export function nothingOverUnseen({ authorizations }: Observations, { released }: History): string[] {
  const keyOf = ({ versionId, previousVersionId }: Authorization['items'][number]): string =>
    `${versionId} over ${previousVersionId}`
  const shown = new Set(authorizations.flatMap(({ items }) => items.map(keyOf)))
  return released
    .filter((page) => !shown.has(keyOf(page)))
    .map((page) => `${keyOf(page)} went live, which nobody was shown`)
}
