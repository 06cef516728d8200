import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { nameSchema, textSchema } from '@/lib/platform/schemas'
import { findRelease, type ReleaseFacts } from './find-release'
import { readRelease } from './read-releases'
import { recordReleaseEvent } from './record-release-event'
import { releaseViewSchema, type ReleaseView } from './release-view'

export const releaseFields = {
  name: nameSchema,
  note: textSchema.trim().max(LIMITS.noteLength, `Use at most ${LIMITS.noteLength} characters.`).nullish(),
}

export const createRelease = operation({
  input: z.strictObject(releaseFields),
  output: releaseViewSchema,
  http: { method: 'POST', path: '/releases', summary: 'Start a release, with no items and no date', status: 201 },
  desk: 'action',
  run(ctx, input): Promise<ReleaseView> {
    return ctx.db.transaction(async (tx) => readRelease(tx, ctx, (await openRelease(tx, ctx, input)).id))
  },
})

/** Makes an empty release, which nobody else sees until the transaction commits. `collectionIds` are those of the pages that it is made for. */
export async function openRelease(
  tx: Queryable,
  ctx: Context,
  { id: givenId, name, note }: { id?: string; name: string; note?: string | null },
  collectionIds?: string[],
): Promise<ReleaseFacts> {
  if (!mayPublishAnywhere(ctx)) throw new Refusal('FORBIDDEN', 'Only someone who may publish can start a release.')
  const { id: workspaceId, timeZone } = ctx.workspace
  const { id } = await tx.release.create({
    data: { id: givenId, workspaceId, timeZone, name, note: note || null, createdBy: ctx.actor },
  })
  await recordReleaseEvent(tx, ctx, 'release.created', id, {}, collectionIds)
  return findRelease(tx, ctx, id)
}
