import { operation } from '@/lib/identity/access/operation'
import { releaseFields } from './create-release'
import { lockOwnRelease, releaseIdSchema } from './find-release'
import { readRelease } from './read-releases'
import { recordReleaseEvent } from './record-release-event'
import { releaseViewSchema, type ReleaseView } from './release-view'

/** Neither the name nor the note reaches readers, so a change to them suspends nothing. */
export const updateRelease = operation({
  input: releaseIdSchema.extend({ ...releaseFields, name: releaseFields.name.optional() }),
  output: releaseViewSchema,
  http: { method: 'PATCH', path: '/releases/{releaseId}', summary: "Change a release's name or note" },
  desk: 'action',
  run(ctx, { releaseId, name, note }): Promise<ReleaseView> {
    return ctx.db.transaction(async (tx) => {
      const before = await lockOwnRelease(tx, ctx, { releaseId })
      await tx.release.update({ where: { id: before.id }, data: { name, note: note === '' ? null : note } })
      const previousName = name !== undefined && name !== before.name ? before.name : null
      await recordReleaseEvent(tx, ctx, 'release.updated', before.id, { previousName })
      return readRelease(tx, ctx, before.id)
    })
  },
})
