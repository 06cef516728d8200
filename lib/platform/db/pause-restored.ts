import { escapeLiteral, type Client } from 'pg'
import { SYSTEM } from '@/lib/platform/system-actor'
import { listApplied } from './ledger'
import { MIGRATION_NAMES } from './schema-version'

/**
 * Pauses every workspace of a restored database. An older backup can be paused only once it is migrated, and the
 * restore may be killed before then. So an empty view marks the pause as pending, and whoever runs the last migration
 * applies it.
 */
export async function pauseAsRestored(client: Client): Promise<void> {
  await client.query('CREATE OR REPLACE VIEW _pause_owed AS SELECT')
  await applyPendingPause(client)
}

/** Applies a pending pause once the database has all of this release's migrations. No sweep runs before then. */
export async function applyPendingPause(client: Client): Promise<void> {
  const { rowCount: isPending } = await client.query(`SELECT WHERE to_regclass('_pause_owed') IS NOT NULL`)
  if (!isPending) return
  const applied = (await listApplied(client)).map(({ name }) => name)
  if (MIGRATION_NAMES.some((name) => !applied.includes(name))) return
  const actor = [SYSTEM.type, SYSTEM.id, SYSTEM.name].map(escapeLiteral).join(', ')
  // One query of several statements is atomic even outside a transaction, but takes no parameters.
  await client.query(`
    INSERT INTO pauses (workspace_id, cause, paused_by)
    SELECT id, 'restored', ${escapeLiteral(JSON.stringify(SYSTEM))} FROM workspaces
    ON CONFLICT (workspace_id) DO UPDATE SET cause = excluded.cause, paused_by = excluded.paused_by, paused_at = excluded.paused_at;
    INSERT INTO audit_events (workspace_id, at, action, actor_type, actor_id, actor_name, collection_ids, details)
    SELECT id, utc_now(), 'workspace.paused', ${actor}, '{}', '{"cause": "restored"}' FROM workspaces;
    DROP VIEW _pause_owed`)
}
