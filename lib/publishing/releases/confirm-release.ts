import { operation } from '@/lib/identity/access/operation'
import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { approveRequests } from '@/lib/publishing/schedules/approve-requests'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import { armRelease } from './arm-release'
import { lockWholeRelease, shownReleaseSchema } from './find-release'
import { readRelease } from './read-releases'
import { recordReleaseEvent } from './record-release-event'
import { releaseViewSchema, type ReleaseView } from './release-view'

export const confirmRelease = operation({
  input: shownReleaseSchema,
  output: releaseViewSchema,
  http: {
    method: 'POST',
    path: '/releases/{releaseId}/confirm',
    summary: 'Arm a suspended release, or approve it as the second person',
    description:
      'It keeps its instant, even if that has passed, and takes the edits that suspended it. A changed base is accepted as it is, which is recorded.',
  },
  desk: 'action',
  run(ctx, input): Promise<ReleaseView> {
    return ctx.db.transaction(async (tx) => {
      const release = await lockWholeRelease(tx, ctx, input)
      const { id, name, state } = release
      requireSchedulingOn(ctx)
      if (state === 'needs_reconfirm') await armRelease(tx, ctx, release, { changedBase: 'accepted' })
      else if (state === 'needs_approval') {
        const approved = await approveRequests(tx, ctx, ofRelease(id))
        await recordReleaseEvent(tx, ctx, 'release.confirmed', id, { accepted: approved?.accepted })
      } else {
        const why = state === 'armed' ? 'is armed already' : 'has no date yet. Schedule or publish it'
        throw new Refusal('INVALID_TRANSITION', `${quoted(name)} needs no confirming, since it ${why}.`)
      }
      return readRelease(tx, ctx, id)
    })
  },
})
