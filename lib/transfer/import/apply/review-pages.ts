import type { DocumentState } from '@/lib/content/documents/document-state'
import { isBefore, verbToMove } from '@/lib/content/documents/status'
import { setStatus } from '@/lib/editing/documents/set-status'
import { may } from '@/lib/identity/access/permissions'
import type { ReviewStatus } from '@/lib/identity/access/review-statuses'
import { currentVersionChange } from '@/lib/publishing/deployments/status-hooks'
import { commitChanges, type Change } from './commit-changes'
import { decidePublishing } from './decide-publishing'
import { intentDigestOf } from './import-records'
import { isPage, type ImportRun, type OpenRow } from './row'

type Reviewed = ReviewStatus | 'archived'

interface Review extends Change {
  before: DocumentState
  to: Reviewed
}

/** Moves pages forward through review where the actor asked for that, or where an export says that they had got there. */
export async function reviewPages(run: ImportRun, rows: OpenRow[], now: Date): Promise<void> {
  const changes = rows.flatMap((row): Review | [] => {
    const before = row.work.document
    const to = before && decideReview(run, row, before, now)
    return to ? { row, before, to, after: inStatus(before, to), moves: currentVersionChange(before, to) } : []
  })

  const made = await commitChanges(run, changes, async (tx, reviews) => {
    for (const status of new Set(reviews.map(({ to }) => to))) {
      const documents = reviews.filter(({ to }) => to === status).map(({ before }) => before)
      await setStatus(tx, run.ctx, documents, status)
    }
  })
  for (const { row, to } of made) {
    row.item.outcome = 'draft'
    row.item.notes.push(
      { draft: '', in_review: 'In review.', approved: 'Its approval is in your name.', archived: 'Archived.' }[to],
    )
  }
}

function decideReview(run: ImportRun, row: OpenRow, document: DocumentState, now: Date): Reviewed | undefined {
  const { entry, work } = row
  const { current, live, pending, releases } = document
  if (work.versionId !== current.id || work.record?.intentDigest === intentDigestOf(entry)) return undefined

  const exported = isPage(row) ? row.entry.exported : undefined
  const approves = run.options.approve || (exported && entry.intent.to === 'published')
  const to = approves && waitsOnlyForReview(run, row, document, now) ? 'approved' : exported?.status
  if (!to || !isBefore(current.status, to)) return undefined
  if (!may(run.ctx, verbToMove(to, { isLive: live !== null }), document.collection)) return undefined
  // Archiving would unpublish a page, cancel its schedules or stop its releases, which an import never does.
  return to === 'archived' && (live || Object.keys(pending).length + releases.length > 0) ? undefined : to
}

function waitsOnlyForReview(run: ImportRun, row: OpenRow, document: DocumentState, now: Date): boolean {
  const decided = decidePublishing(run, row, document, now)
  if (!('reason' in decided) || decided.unlessAsked !== 'approve') return false
  return !('reason' in decidePublishing(run, row, inStatus(document, 'approved'), now))
}

function inStatus(document: DocumentState, status: Reviewed): DocumentState {
  return { ...document, current: { ...document.current, status } }
}
