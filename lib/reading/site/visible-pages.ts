import { batches } from '@/lib/platform/batches'
import { callHook, CALLS_PER_LIST } from '@/lib/platform/config/call-hook'
import type { ReadEvent } from '@/lib/platform/config/config'
import { sql, uuids } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import type { Position } from '@/lib/platform/paging'
import type { HostedSite, ReadHookState } from './hosted-site'
import { localesOf } from './locales'
import { readPageRefs, type PageRef, type PageRefs, type PageSelection } from './page-refs'

/** How many versions' fields are held at once, since the fields may be as large as a whole version. */
const FIELDS_BATCH = 64

/** How many times more pages each round reads, while `beforeRead` hides too many to fill the list. */
const WIDENING = 4

/** Keeps the pages that `beforeRead` lets through. A page for which the hook throws or times out is hidden. */
export async function filterByReadHook(site: HostedSite, refs: PageRef[]): Promise<PageRef[]> {
  const { readHook } = site
  if (!readHook) return refs
  const { verdicts } = readHook
  const unasked = refs.filter(({ versionId }) => !verdicts.has(versionId))
  const failures: { documentId: string; error: string }[] = []

  for (const batch of batches(unasked, FIELDS_BATCH)) {
    if (readHook.stalled) break
    for (const events of batches(await readEvents(site, readHook, batch), CALLS_PER_LIST)) {
      const outcomes = await callHook(site.config, 'beforeRead', events)
      for (const outcome of outcomes) {
        verdicts.set(outcome.event.versionId, outcome.ok && outcome.value !== false)
        if (!outcome.ok) failures.push({ documentId: outcome.event.documentId, error: outcome.error })
      }
      // Once a whole batch times out, the hook is not asked again: each further batch would wait out the timeout too.
      readHook.stalled = outcomes.filter((outcome) => !outcome.ok && outcome.timedOut).length === CALLS_PER_LIST
      if (readHook.stalled) break
    }
  }

  if (failures.length > 0) {
    const details = { workspace: site.workspace.slug, failed: failures.length, stalled: readHook.stalled }
    log.error({ ...details, ...failures[0] }, 'beforeRead failed, so pages were hidden')
  }
  return refs.filter(({ versionId }) => verdicts.get(versionId))
}

async function readEvents(site: HostedSite, { nowIn }: ReadHookState, refs: PageRef[]): Promise<ReadEvent[]> {
  const rows = await site.db.client.$queryRaw<{ fields: ReadEvent['fields'] | null }[]>`
    SELECT (SELECT jsonb_object_agg(locale, fields) FROM ${localesOf(sql`wanted.id`)} own) AS fields
    FROM unnest(${uuids(refs.map(({ versionId }) => versionId))}) WITH ORDINALITY AS wanted (id, place)
    ORDER BY place`

  return refs.flatMap(({ collection, documentId, versionId, path, publishedAt }, index) => {
    const fields = rows[index]?.fields
    // The document has been deleted since it was listed.
    if (!fields) return []
    const page = { workspace: site.workspace.slug, collection, documentId, versionId, path, fields }
    return { ...page, publishedAt: new Date(publishedAt), now: new Date(nowIn(collection)) }
  })
}

/** What a reader may see of a selection. Pages that `beforeRead` hides take no place in it and are not counted. */
export async function visiblePageRefs(site: HostedSite, selection: PageSelection): Promise<PageRefs> {
  const { readHook } = site
  if (!readHook) return readPageRefs(site, selection)

  const { counted, after, skip = 0, take, ...which } = selection
  const end = skip + (take ?? Infinity)
  if (counted || take === undefined) {
    const visible = await filterByReadHook(site, (await readPageRefs(site, which)).refs)
    const following = after ? visible.filter((ref) => isOlder(ref, after)) : visible
    return { refs: following.slice(skip, end), total: counted ? visible.length : 0 }
  }

  // Each round reads from the start again, because two statements could fall either side of a cohort's commit.
  for (let width = end; ; width *= WIDENING) {
    const { refs } = await readPageRefs(site, { ...which, after, take: width })
    const visible = await filterByReadHook(site, refs)
    if (visible.length >= end || refs.length < width || readHook.stalled) {
      return { refs: visible.slice(skip, end), total: 0 }
    }
  }
}

function isOlder({ publishedAt, documentId }: PageRef, { at, id }: Position): boolean {
  const instant = at.toISOString()
  return publishedAt < instant || (publishedAt === instant && documentId < id.toLowerCase())
}
