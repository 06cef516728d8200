import type { Position } from '@/lib/platform/paging'
import { readEntries, type Entries, type Entry, type Selection } from './read-entries'
import { screenEntries } from './screen-entries'
import type { HostedSite } from './site'

const WIDENING = 4

/** What a reader may see of a selection. Pages that `beforeRead` hides take no place in it and are not counted. */
export async function visibleEntries(site: HostedSite, selection: Selection): Promise<Entries> {
  const { screening } = site
  if (!screening) return readEntries(site, selection)

  const { counted, after, skip = 0, take, ...which } = selection
  const end = skip + (take ?? Infinity)
  if (counted || take === undefined) {
    const visible = await screenEntries(site, screening, (await readEntries(site, which)).entries)
    const following = after ? visible.filter((entry) => isOlder(entry, after)) : visible
    return { entries: following.slice(skip, end), total: counted ? visible.length : 0 }
  }

  // Each round reads from the start again, because two statements could fall either side of a cohort's commit.
  for (let width = end; ; width *= WIDENING) {
    const { entries } = await readEntries(site, { ...which, after, take: width })
    const visible = await screenEntries(site, screening, entries)
    if (visible.length >= end || entries.length < width || screening.stalled) {
      return { entries: visible.slice(skip, end), total: 0 }
    }
  }
}

function isOlder({ publishedAt, documentId }: Entry, { at, id }: Position): boolean {
  const instant = at.toISOString()
  return publishedAt < instant || (publishedAt === instant && documentId < id.toLowerCase())
}
