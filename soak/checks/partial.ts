import { describeCall, grantsOf, groupBy, isoTime, rowsOf } from './grants'
import type { History, Observations } from '../record'

/** The pages of a bulk schedule that nobody armed again go out in one deployment, and a list has all of them or none. */
export function nothingPartial(record: Observations, { audit, versions }: History): string[] {
  const grants = groupBy(grantsOf(record), ({ versionId }) => versionId)
  const published = groupBy(rowsOf(audit, 'document.published'), ({ versionId }) => versionId)
  const numbers = new Map(versions.map(({ versionId, number }) => [versionId, number]))
  const readsOf = groupBy(record.reads, ({ collection }) => collection)

  return record.calls
    .filter(({ kind, pages }) => kind === 'arm' && pages.length > 1)
    .flatMap((call) => {
      // A page that never went out was stopped by its editor, or is for `nothingLost` to report.
      const pages = call.pages.filter(
        ({ versionId }) => grants(versionId).at(-1)?.call === call && published(versionId).length > 0,
      )
      const deployments = new Set(pages.map(({ versionId }) => published(versionId)[0]?.deploymentId))
      if (deployments.size > 1) return [`${describeCall(call)} went out as ${[...deployments].join(' and ')}`]

      const [collection = ''] =
        Object.entries(record.collections).find(([, ids]) => ids.includes(call.pages[0]!.documentId)) ?? []
      const ids = new Set(pages.map(({ versionId }) => versionId))
      for (const read of readsOf(collection)) {
        if (!read.pages.some(({ versionId }) => ids.has(versionId))) continue
        const served = new Map(read.pages.map(({ documentId, versionId }) => [documentId, numbers.get(versionId)]))
        const behind = pages.filter((page) => (served.get(page.documentId) ?? 0) < (numbers.get(page.versionId) ?? 0))
        if (behind.length === 0) continue
        return [
          `A list at ${isoTime(read.answered)} lacked ${behind.length} of ${pages.length} of ${describeCall(call)}`,
        ]
      }
      return []
    })
}
