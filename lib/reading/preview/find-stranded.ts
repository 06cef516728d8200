import { goesOut } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { fragment, sql, uuids, type Fragment } from '@/lib/platform/db/sql'
import { keepsBase } from '@/lib/publishing/deployments/lost-bases'

/**
 * Picks the armed changes that their commit will suspend unless a person acts, because a version follows a change
 * that is held. One such item strands its whole release, and that may strand others in turn.
 */
export async function findStranded({ db, workspace }: Context, sharesPage: Fragment): Promise<Fragment> {
  const groupOf = fragment((s) => sql`coalesce(${s}.release_id, ${s}.target_id)`)
  const groupIds: string[] = []
  const isStranded = fragment((s) =>
    groupIds.length > 0 ? sql`(${groupOf(s)} = ANY(${uuids(groupIds)}))` : sql`FALSE`,
  )
  const goes = fragment((s) => sql`(${goesOut(s)} AND NOT ${isStranded(s)})`)
  for (;;) {
    const found = await db.client.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT ${groupOf('follower')} AS id FROM schedules held, LATERAL (
        SELECT * FROM schedules WHERE document_id = held.document_id AND target_id <> held.target_id OFFSET 0) follower
      WHERE held.workspace_id = ${workspace.id}::uuid AND held.due_at IS NOT NULL AND NOT ${goes('held')} AND ${sharesPage('held')}
        AND CASE WHEN ${goes('follower')} THEN NOT ${keepsBase('follower', goes)} END`
    if (found.length === 0) return isStranded
    for (const { id } of found) groupIds.push(id)
  }
}
