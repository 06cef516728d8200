import { readOmissions } from '@/lib/content/markdown/read-omissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { plural } from '@/lib/platform/words'
import type { BulkResult } from './schedule-many'

/** Adds to a bulk result what readers will not get of each page that it schedules. It reads text, so hold no lock. */
export async function nameOmissions(db: Queryable, result: BulkResult): Promise<BulkResult> {
  const going = result.items.flatMap(({ outcome, versionId }) => (outcome === 'scheduled' && versionId) || [])
  const omissionsOf = await readOmissions(db, going)
  const items = result.items.map((item) => {
    const omissions = omissionsOf(item.versionId ?? '')
    return omissions.length > 0 ? { ...item, omissions } : item
  })
  const count = items.filter(({ omissions }) => omissions?.some(({ kind }) => kind !== 'comment')).length
  const warning = `Something is removed from ${plural(count, 'page')}. The list says what.`
  return { ...result, items, warnings: count > 0 ? [...result.warnings, warning] : result.warnings }
}
