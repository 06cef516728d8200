import type { Client } from 'pg'
import { listApplied } from './ledger'
import { MIGRATION_NAMES } from './schema-version'

/**
 * Pauses every workspace of a restored database. An older one can be paused only once it is migrated, and a restore may
 * be killed before then. So an empty view marks the pause as owed, and whoever runs the last migration makes it.
 */
export async function pauseAsRestored(client: Client): Promise<void> {
  await client.query('CREATE OR REPLACE VIEW _pause_owed AS SELECT')
  await pauseIfOwed(client)
}

/** Pauses every workspace if that is owed and the schema is now this release's, which no sweep runs without. */
export async function pauseIfOwed(client: Client): Promise<void> {
  const { rowCount: isOwed } = await client.query(`SELECT WHERE to_regclass('_pause_owed') IS NOT NULL`)
  if (!isOwed) return
  const applied = (await listApplied(client)).map(({ name }) => name)
  if (MIGRATION_NAMES.some((name) => !applied.includes(name))) return
  await client.query(`
    INSERT INTO pauses (workspace_id, cause, paused_by)
    SELECT id, 'restored', '{"type": "system", "id": "system", "name": "System", "userId": null}' FROM workspaces
    ON CONFLICT (workspace_id) DO UPDATE SET cause = excluded.cause, paused_by = excluded.paused_by, paused_at = excluded.paused_at;
    INSERT INTO audit_events (workspace_id, at, action, actor_type, actor_id, actor_name, collection_ids, details)
    SELECT id, utc_now(), 'workspace.paused', 'system', 'system', 'System', '{}', '{"cause": "restored"}' FROM workspaces;
    DROP VIEW _pause_owed`)
}
