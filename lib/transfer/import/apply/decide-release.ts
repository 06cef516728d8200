import type { DocumentState } from '@/lib/content/documents/document-state'
import { whyUnpublishable } from '@/lib/content/documents/status'
import { hasBuiltSite } from '@/lib/platform/config/config'
import type { ScheduledTime } from '@/lib/publishing/schedules/arm'
import { whySchedulingOff } from '@/lib/publishing/schedules/scheduling-off'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import type { ExportedRelease } from '@/lib/transfer/import/presstime/format'
import type { ImportItem } from '@/lib/transfer/import/result'
import type { ImportRecord } from './import-records'
import type { LocalVersion } from './release-versions'
import type { ImportRun } from './row'

/** An item of an exported release whose page and versions are all here. A takedown has no `version`. */
export interface ItemRow {
  item: ImportItem
  document: DocumentState
  key: string
  record?: ImportRecord
  version?: LocalVersion
  base?: LocalVersion
  parent?: LocalVersion
}

/** The date that an imported release gets, if any. `reason` says why it is not armed. */
export interface Dating extends Pick<ImportItem, 'reason' | 'unlessAsked' | 'needsApproval'> {
  time?: ScheduledTime & { notAfter?: Date }
  held?: 'imported' | 'imported_unready'
}

/** The last version that a dated release of this import puts up, by the id of its document. */
export type Placed = Map<string, { at: string; versionId: string }>

export const NOT_READY = 'Some of the release is not ready here, so all of it needs re-confirmation.'

/** Decides whether a release that is new here is armed. Only one that has all of its items gets a date. */
export function decideDating(
  { ctx, options }: ImportRun,
  release: ExportedRelease,
  rows: ItemRow[],
  now: Date,
): Dating {
  const { publishAt, timeZone = ctx.workspace.timeZone, notAfter, state } = release
  const undated = (why: string): Dating => ({ reason: `${why}, so the release has no date.` })
  if (release.partial) return undated('The export lacks some of its pages')
  if (rows.length < release.items.length) return undated('Some of its pages could not be imported')
  if (!publishAt || rows.length === 0) return {}
  if (rows.some(({ record }) => record)) return undated('It was imported before and has been deleted since')
  const off = whySchedulingOff(ctx)
  if (off) return { reason: off }

  const at = new Date(publishAt)
  if (at <= now && state === 'armed' && !options.backdate) {
    return { ...undated('Its time has passed'), unlessAsked: 'backdate' }
  }
  const time = {
    at,
    timeZone,
    backdated: at <= now && state === 'armed',
    notAfter: notAfter ? new Date(notAfter) : undefined,
  }
  const wantsApproval = rows.some(({ document }) => waitsFor(hasBuiltSite(ctx), document.collection) === 'approval')
  if (state !== 'armed' && !(state === 'needs_approval' && wantsApproval)) {
    const reason = 'The release was waiting for a person when it was exported, and needs re-confirmation.'
    return { time, held: 'imported', reason }
  }
  return { time, ...(wantsApproval && { needsApproval: true }) }
}

/**
 * For a preview, whose pages may not exist yet: whether an item would keep its release from being armed. The import
 * itself asks the release's readiness.
 */
export function wouldBlock({ document, version, base }: ItemRow, at: string, placed: Placed): boolean {
  if (!version) return false
  const { current, collection, live, pending } = document
  const { publish, correct } = pending
  const known = [current, publish?.version].find((each) => each?.id === version.id)
  const status = version.unsaved?.status ?? known?.status ?? 'approved'
  const isUnfit = whyUnpublishable(status === 'published' ? 'approved' : status, collection) !== null

  const own = publish?.version && publish.at <= at ? { at: publish.at, versionId: publish.version.id } : undefined
  const earlier = placed.get(document.id)
  const previousId = (earlier && (!own || earlier.at >= own.at) ? earlier : (own ?? live))?.versionId
  const hasChangedBase = previousId !== version.id && previousId !== base?.id
  return isUnfit || hasChangedBase || current.status === 'archived' || correct !== undefined
}
