import { jsonb } from '@/lib/platform/db/sql'
import { SYSTEM } from '@/lib/platform/system-actor'
import type { Desk } from './desk'

/** Leaves the workspace paused as a restore does. */
export async function pauseAsRestored({ runtime, admin }: Desk) {
  await runtime.db.client.$executeRaw`
    INSERT INTO pauses (workspace_id, cause, paused_by) VALUES (${admin.workspace.id}::uuid, 'restored', ${jsonb(SYSTEM)})
    ON CONFLICT (workspace_id) DO UPDATE SET cause = excluded.cause, paused_by = excluded.paused_by, paused_at = utc_now()`
}
