import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { databaseNow } from '@/lib/platform/db/clock'
import { Refusal } from '@/lib/platform/refusal'
import { instantSchema } from '@/lib/platform/schemas'
import { formatWithZone } from '@/lib/platform/time/format'
import { resolveTime, timeFields } from '@/lib/platform/time/time-input'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import { armRelease } from './arm-release'
import { lockWholeRelease, shownReleaseSchema } from './find-release'
import { readRelease } from './read-releases'
import { releaseViewSchema, type ReleaseView } from './release-view'

export const scheduleRelease = operation({
  input: shownReleaseSchema.extend({
    ...timeFields,
    notAfter: instantSchema
      .nullish()
      .describe('A deadline. If the release has not gone out by then, it needs re-confirmation in place of going late'),
    evenIfBaseChanged: z
      .boolean()
      .optional()
      .describe('Gives the release its time although a page then has a changed base. It needs re-confirmation'),
  }),
  output: releaseViewSchema,
  http: {
    method: 'PUT',
    path: '/releases/{releaseId}/schedule',
    summary: 'Schedule or reschedule a release',
    description:
      'It answers 409 while a problem blocks it. A release that is moved past another change to one of its pages needs re-confirmation.',
  },
  desk: 'action',
  async run(ctx, input): Promise<ReleaseView> {
    await ctx.db.transaction(async (tx) => {
      const release = await lockWholeRelease(tx, ctx, input)
      requireSchedulingOn(ctx)
      const now = await databaseNow(tx)
      const time = resolveTime(input, { now, defaultZone: ctx.workspace.timeZone })
      const stored = await tx.release.findUniqueOrThrow({ where: { id: release.id }, select: { notAfter: true } })
      const notAfter = input.notAfter === undefined ? stored.notAfter : input.notAfter ? new Date(input.notAfter) : null
      if (notAfter && (notAfter <= time.at || notAfter <= now)) {
        const when = formatWithZone(notAfter, time.timeZone)
        throw new Refusal('VALIDATION', `notAfter: Its deadline is ${when}. Give a later deadline, or none.`)
      }
      const changedBase = input.evenIfBaseChanged ? 'suspends' : 'blocks'
      await armRelease(tx, ctx, release, { time: { ...time, notAfter }, changedBase })
    })
    return readRelease(ctx.db.client, ctx, input.releaseId)
  },
})
