import type { ActorView } from '@/lib/identity/access/actor'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { sql, type Sql } from '@/lib/platform/db/sql'

/**
 * Lists every actor in the log by name, former members and revoked tokens included. The list is not filtered by
 * collection, because every reader of the log sees who joined and which tokens were made.
 */
export const listActors = operation({
  desk: 'query',
  async run(ctx): Promise<ActorView[]> {
    requireAbility(ctx, 'audit.read')
    const firstAfter = (id: Sql): Sql => sql`
      SELECT actor_id, actor_type, actor_name FROM audit_events
      WHERE workspace_id = ${ctx.workspace.id}::uuid AND actor_id > ${id} ORDER BY actor_id LIMIT 1`
    // One step through the index per actor, where DISTINCT would read every row.
    return ctx.db.client.$queryRaw`
      WITH RECURSIVE actors AS (
        (${firstAfter(sql`''`)})
        UNION ALL
        SELECT following.* FROM actors a, LATERAL (${firstAfter(sql`a.actor_id`)}) following
      )
      SELECT actor_type AS type, actor_id AS id, coalesce(u.name, actor_name) AS name
      FROM actors LEFT JOIN users u ON u.id::text = actor_id ORDER BY lower(coalesce(u.name, actor_name)), actor_id`
  },
})
