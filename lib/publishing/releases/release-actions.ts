import type { Context } from '@/lib/identity/access/context'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { plural, quoted } from '@/lib/platform/words'
import { OWN_REQUEST } from '@/lib/publishing/schedules/approval-wording'
import { whySchedulingOff } from '@/lib/publishing/schedules/scheduling-off'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import type { AwaitedChange } from './awaited-change'
import { whyNotOwnRelease, type ReleaseFacts } from './find-release'
import type { Readiness } from './readiness'
import type { ReleaseActions, ReleaseSummary } from './release-view'

export const IS_EMPTY = 'This release has no pages yet. Add some first.'

type Standing = Pick<ReleaseFacts, 'state' | 'isApplied' | 'collectionIds'> &
  Pick<ReleaseSummary, 'accepts' | 'itemCount' | 'requireSecondApprover' | 'overdue' | 'waitsForBuild'> & {
    awaited?: AwaitedChange
  }

/** What may be done to a release. Without its readiness, an action that only a problem would stop looks available. */
export function releaseActions(ctx: Context, release: Standing, readiness?: Readiness): ReleaseActions {
  const { state, isApplied, accepts, itemCount, requireSecondApprover } = release
  if (isApplied) return {}
  const notOwn = whyNotOwnRelease(ctx, release)
  const off = whySchedulingOff(ctx)
  const empty = itemCount === 0 ? IS_EMPTY : null
  const unless = (...reasons: (string | null)[]): { unavailable?: string } => {
    const unavailable = notOwn ?? reasons.find(Boolean)
    return unavailable ? { unavailable } : {}
  }
  const whyBlocked = (count = 0): string | null =>
    count > 0
      ? `${plural(count, 'page is', 'pages are')} not ready. Settle ${count === 1 ? 'that' : 'those'} first.`
      : null
  const waits = waitsFor(hasBuiltSite(ctx), { requireSecondApprover })

  return {
    edit: unless(),
    schedule: unless(off, empty, whyBlocked(readiness?.blocked)),
    ...(Boolean(readiness?.baseChanged) && { scheduleAnyway: unless(off, whyBlocked(readiness?.unconfirmable)) }),
    publish: unless(waits && off, empty, whyBlocked(readiness?.blocked), whyOutOfTurn(release)),
    ...(state === 'needs_reconfirm' && { confirm: unless(off, empty, whyBlocked(readiness?.unconfirmable)) }),
    ...(state === 'needs_approval' && { approve: unless(off, accepts === 'nothing' ? OWN_REQUEST : null) }),
    ...(!notOwn && release.overdue && !release.waitsForBuild && { retry: unless(off) }),
    ...(readiness &&
      readiness.notReady > 0 && {
        split: unless(state === 'planning' ? null : off, readiness.notReady === itemCount ? NONE_READY : null),
      }),
    ...(state !== 'planning' && { cancel: unless() }),
  }
}

function whyOutOfTurn({ awaited }: Standing): string | null {
  if (!awaited) return null
  const earlier = awaited.releaseName === null ? 'a scheduled version of one of its pages' : quoted(awaited.releaseName)
  return `It was written over ${earlier}, which has yet to go out. Publish that first, or schedule this release ahead of it.`
}

export const NONE_READY = 'None of its pages is ready, so there is nothing to send.'
