import { sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import type { Story } from './news'
import { STANDS } from './visible-notices'

/** The kinds that each say that a page will not go out unless someone acts, in the order in which they come. */
const STAGES = sql`'{suspended,approval_required,requested,day_before,hour_before,missed}'::notice_kind[]`

/**
 * Leaves a person one notice about a page's trouble, once the stories have been recorded at `now`. The latest warning
 * takes the page from the earlier ones, and a failure takes it from the notice that it is overdue. A notice does so only
 * if it reaches its reader in every way that the other would.
 */
export async function dropOvertaken(tx: Queryable, stories: Story[], now: Date): Promise<void> {
  const documentIds = stories.flatMap(({ pages }) => pages.map(({ documentId }) => documentId))
  await tx.$executeRaw`
    WITH open AS MATERIALIZED (SELECT *, at = ${now}::timestamp AS is_new FROM notices WHERE topic IS NOT NULL AND kind <> 'cancelled'),
    pair AS MATERIALIZED (
      SELECT n.*, old.id AS old_id, old.in_app AS old_in_app, old.revision > old.mailed_revision AS old_is_unsent
      FROM open n JOIN open old USING (topic, workspace_id, user_id)
      WHERE n.is_new AND n.kind = ANY(${STAGES}) AND old.kind = ANY(${STAGES})
        AND (NOT old.is_new OR array_position(${STAGES}, old.kind) < array_position(${STAGES}, n.kind))
      UNION ALL
      SELECT n.*, old.id, old.in_app, old.revision > old.mailed_revision
      FROM open n JOIN open old USING (workspace_id, user_id)
      WHERE n.kind = 'failed' AND old.kind = 'overdue' AND (n.is_new OR old.is_new)
    )
    DELETE FROM notice_pages dropped USING pair n, notice_pages p
    WHERE p.notice_id = n.id AND p.document_id = ANY(${uuids(documentIds)}) AND ${STANDS}
      AND (dropped.notice_id, dropped.document_id) = (n.old_id, p.document_id)
      AND (n.in_app OR NOT old_in_app)
      AND NOT (old_is_unsent AND EXISTS (
        SELECT FROM notice_choices c WHERE (c.user_id, c.workspace_id, c.kind) = (n.user_id, n.workspace_id, n.kind) AND NOT mail))`
}
