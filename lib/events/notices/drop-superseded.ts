import { sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { wantsMail } from './choices'
import type { NoticeGroup } from './page-notice'
import { stillApplies } from './visible-notices'

/** The kinds of notice that say that a page will not go out unless someone acts, in the order in which they come. */
const STAGES = sql`'{suspended,approval_required,requested,day_before,hour_before,missed}'::notice_kind[]`

/**
 * Leaves each person one notice about a page's problem, once the groups have been recorded at `now`. The latest warning
 * takes the page out of the earlier ones, and a failure takes it out of the overdue notice. It does so only if it
 * reaches the reader in every way that the other would.
 */
export async function dropSuperseded(tx: Queryable, groups: NoticeGroup[], now: Date): Promise<void> {
  const subjectIds = groups.flatMap(({ pages }) => pages.map(({ subjectId }) => subjectId))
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
    WHERE p.notice_id = n.id AND p.subject_id = ANY(${uuids(subjectIds)}) AND ${stillApplies('n', sql`p`)}
      AND (dropped.notice_id, dropped.subject_id) = (n.old_id, p.subject_id)
      AND (n.in_app OR NOT old_in_app)
      AND (NOT old_is_unsent OR ${wantsMail('n', sql`n.kind`)})`
}
