import { v7 as uuid } from 'uuid'
import { mergeInPool } from '@/lib/content/diff/in-pool'
import { bringsNothing, type Choice, type Merged } from '@/lib/content/diff/merge-content'
import { toContent, type Content } from '@/lib/content/documents/content'
import type { DocumentState } from '@/lib/content/documents/document-state'
import { readVersion } from '@/lib/content/documents/versions'
import type { NewVersion } from '@/lib/content/documents/write-versions'
import type { Context } from '@/lib/identity/access/context'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { SYSTEM } from '@/lib/platform/system-actor'
import { writeItems } from '@/lib/publishing/releases/write-items'
import { reviewTimelines } from '@/lib/publishing/schedules/review-timelines'
import { ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'
import { addVersion } from './add-version'
import type { Stop } from './find-stop'

type Edit = Pick<NewVersion, 'id' | 'content' | 'setId' | 'sourceId' | 'baseId' | 'details'>

/**
 * Saves an edit at a stop of a locked document. Anywhere but on the draft it changes that one schedule's version,
 * suspends the schedule, and leaves the draft as it is.
 */
export async function saveAtStop(
  tx: Queryable,
  ctx: Context,
  document: DocumentState,
  stop: Stop,
  edit: Edit,
): Promise<string> {
  const { purpose, release, targetId } = stop
  const id = edit.id ?? uuid()
  const baseId = edit.baseId ?? (await baseAfterEdit(tx, ctx, document, stop, edit.content))
  const details = { ...edit.details, ...(release && { releaseId: release.id, release: release.name }) }
  await addVersion(tx, ctx, document, { ...edit, id, purpose, parentId: stop.versionId, baseId, details })

  if (release) await writeItems(tx, ctx, release, [{ id: document.id, versionId: id }], 'edited')
  else if (targetId) {
    const newTargetId = uuid()
    // Whoever confirms the edit asks for its text, since the system is nobody.
    await tx.$executeRaw`
      UPDATE schedules SET target_id = ${newTargetId}::uuid, version_id = ${id}::uuid, base_id = ${baseId}::uuid,
        text_requested_by = ${jsonb(SYSTEM)}, text_accepted_by = NULL
      WHERE target_id = ${targetId}::uuid`
    // Whoever may correct a page may approve it too.
    if (purpose === 'correction') await tx.version.update({ where: { id }, data: { status: 'approved' } })
    await suspendSchedules(tx, ctx, ofTargets([newTargetId]), 'edited', { again: true })
    await reviewTimelines(tx, ctx, [document.id])
  }
  return id
}

/** A text whose base has changed takes the new one once it has all of that change, as when a fix is typed in by hand. */
async function baseAfterEdit(
  tx: Queryable,
  ctx: Context,
  document: DocumentState,
  stop: Stop,
  content: Content,
): Promise<string | null> {
  // Two stops may have one version, and an edit at the later is then written over the earlier.
  if (stop.purpose && stop.versionId === stop.previousId) return stop.previousId
  const unchanged = stop.purpose ? stop.baseId : null
  if (!stop.hasChangedBase || !stop.baseId || !stop.previousId) return unchanged
  const merged = await mergeAtStop(tx, ctx, document, stop, content)
  return bringsNothing(merged, content) ? stop.previousId : unchanged
}

/** Brings the change to a stop's base into a text. */
export async function mergeAtStop(
  db: Queryable,
  ctx: Context,
  { id }: DocumentState,
  { baseId, previousId }: Stop,
  ours: Content,
  choices?: Choice[],
): Promise<Merged> {
  if (!previousId) return { content: toContent(ours), overlaps: [] }
  const base = baseId ? await readVersion(db, id, baseId) : null
  return mergeInPool(ctx.workspace.id, { base, ours, theirs: await readVersion(db, id, previousId) }, choices)
}
