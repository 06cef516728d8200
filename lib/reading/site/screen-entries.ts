import { batches } from '@/lib/platform/batches'
import { callHook, CALLS_PER_LIST } from '@/lib/platform/config/call-hook'
import type { ReadEvent } from '@/lib/platform/config/config'
import { sql, uuids } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import { localesOf } from './locales'
import type { Entry } from './read-entries'
import type { HostedSite, Screening } from './site'

/** A version's fields may be as large as a version, so this bounds what is held at once. */
const FIELDS_BATCH = 64

/** Keeps the entries that `beforeRead` lets through. A page for which it throws or times out is hidden. */
export async function screenEntries(site: HostedSite, screening: Screening, entries: Entry[]): Promise<Entry[]> {
  const { verdicts } = screening
  const unasked = entries.filter(({ versionId }) => !verdicts.has(versionId))
  const failures: { documentId: string; error: string }[] = []

  for (const batch of batches(unasked, FIELDS_BATCH)) {
    if (screening.stalled) break
    for (const events of batches(await readEvents(site, screening, batch), CALLS_PER_LIST)) {
      const outcomes = await callHook(site.config, 'beforeRead', events)
      for (const outcome of outcomes) {
        verdicts.set(outcome.event.versionId, outcome.ok && outcome.value !== false)
        if (!outcome.ok) failures.push({ documentId: outcome.event.documentId, error: outcome.error })
      }
      // Otherwise a hook whose service is down would hold a list for the timeout over and over.
      screening.stalled = outcomes.filter((outcome) => !outcome.ok && outcome.timedOut).length === CALLS_PER_LIST
      if (screening.stalled) break
    }
  }

  if (failures.length > 0) {
    const details = { workspace: site.workspace.slug, failed: failures.length, stalled: screening.stalled }
    log.error({ ...details, ...failures[0] }, 'beforeRead failed, so pages were hidden')
  }
  return entries.filter(({ versionId }) => verdicts.get(versionId))
}

async function readEvents(site: HostedSite, { nowIn }: Screening, entries: Entry[]): Promise<ReadEvent[]> {
  const rows = await site.db.client.$queryRaw<{ fields: ReadEvent['fields'] | null }[]>`
    SELECT (SELECT jsonb_object_agg(locale, fields) FROM ${localesOf(sql`wanted.id`)} own) AS fields
    FROM unnest(${uuids(entries.map(({ versionId }) => versionId))}) WITH ORDINALITY AS wanted (id, place)
    ORDER BY place`

  return entries.flatMap(({ collection, documentId, versionId, path, publishedAt }, index) => {
    const fields = rows[index]?.fields
    // Deleted since it was listed.
    if (!fields) return []
    const page = { workspace: site.workspace.slug, collection, documentId, versionId, path, fields }
    return { ...page, publishedAt: new Date(publishedAt), now: new Date(nowIn(collection)) }
  })
}
