import { queryOne, sql } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { readAudience } from './audience'
import { dropOvertaken } from './drop-overtaken'
import { inTurn } from './in-turn'
import { gatherStories } from './news'
import { recordNotices } from './record-notices'
import { takeMishaps, UNREPORTED_FAILURES } from './take-mishaps'
import { takeWatches } from './take-watches'

/** On the embedded database, a publication may have to wait for one batch. */
const BATCH_SIZE = 500

/**
 * Turns one batch of what has happened into notices, and says whether more is waiting. The transaction that makes a
 * notice also consumes its cause, so that each is told once, wherever a worker dies.
 */
export async function tellNews({ db, settings }: Runtime): Promise<{ more: boolean }> {
  const { isAny } = await queryOne<{ isAny: boolean }>(
    db.client,
    sql`
      SELECT coalesce((SELECT min(look_at) FROM watches) <= utc_now(), FALSE) OR (SELECT min(id) FROM mishaps) IS NOT NULL
        OR EXISTS (SELECT FROM ${UNREPORTED_FAILURES}) AS "isAny"`,
  )
  if (!isAny) return { more: false }

  return inTurn(db, async (tx, now) => {
    const watched = await takeWatches(tx, now, BATCH_SIZE)
    const mishaps = await takeMishaps(tx, BATCH_SIZE)
    const stories = gatherStories([...watched.news, ...mishaps])
    if (stories.length > 0) {
      const recipientsOf = await readAudience(tx, stories)
      const addressed = stories.map((story) => ({
        ...story,
        recipients: recipientsOf(story).map((each) => ({ ...each, mail: each.mail && settings.mail !== undefined })),
      }))
      await recordNotices(tx, addressed, now)
      await dropOvertaken(tx, stories, now)
    }
    return { more: Math.max(watched.taken, mishaps.length) === BATCH_SIZE }
  })
}
