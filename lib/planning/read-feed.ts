import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { hashSecret } from '@/lib/identity/accounts/secrets'
import { databaseNow } from '@/lib/platform/db/clock'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { addDays } from '@/lib/platform/time/days'
import { dayOf } from '@/lib/platform/time/wall-time'
import type { CalendarEntry } from './calendar-entry'
import { entriesOn, entryJson } from './select-entries'
import { writeICalendar } from './write-icalendar'

const TITLES_NAMED = 5

/**
 * The calendar that the secret's owner may see at this moment, as iCalendar. Past the limit, the entries nearest to now
 * are kept.
 */
export async function readFeed(runtime: Runtime, secret: string): Promise<string> {
  const ctx = await enterByFeed(runtime, secret)
  const now = await databaseNow(ctx.db.client)
  const { timeZone } = ctx.workspace
  const from = addDays(dayOf(now, timeZone), -LIMITS.feedDaysBack)
  const days = LIMITS.feedDaysBack + 1 + LIMITS.feedDaysAhead

  const found = await ctx.db.client.$queryRaw<{ entry: CalendarEntry }[]>`
    SELECT ${entryJson('e', ctx, TITLES_NAMED)} AS entry FROM (
      SELECT *, greatest(at - ${now}::timestamp, ${now}::timestamp - at) AS distance
      FROM (${entriesOn(ctx, { from, days, timeZone })}) entry ORDER BY distance, id LIMIT ${LIMITS.feedEvents + 1}
    ) e ORDER BY distance, id`
  const entries = found.slice(0, LIMITS.feedEvents).map(({ entry }) => entry)
  return writeICalendar(ctx, entries, { now, cutShort: found.length > entries.length })
}

async function enterByFeed(runtime: Runtime, secret: string): Promise<Context> {
  const feed = await runtime.db.client.calendarFeed.findFirst({
    // A member's feed is deleted with the membership. A site administrator who is no member keeps theirs only while
    // they are one.
    where: { secretHash: hashSecret(secret), OR: [{ memberId: { not: null } }, { user: { isSiteAdmin: true } }] },
    select: { workspace: { select: { slug: true } }, user: { select: { id: true, name: true, isSiteAdmin: true } } },
  })
  if (!feed) throw new Refusal('NOT_FOUND', 'This calendar address is wrong, or has been revoked. Make a new one.')
  return enterWorkspace(runtime, principalOf(feed.user), feed.workspace.slug)
}
