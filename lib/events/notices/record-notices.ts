import { fragment, jsonb, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { topicOf, type NoticeGroup } from './page-notice'
import type { Recipient } from './recipients'

/**
 * When the notice `n` may be mailed if nothing more joins it. It waits longer while more pages are likely: its slot still
 * has schedules to suspend or cancel, or it is growing again just after it was mailed. Ninety seconds cover the next edit
 * of someone who is working through a slot, and the next call from cron.
 */
const quietAt = fragment(
  (n, now: Sql) => sql`${now} + CASE
  WHEN ${n}.mailed_at > ${now} - interval '2 minutes' OR ${n}.kind IN ('suspended', 'cancelled')
    AND EXISTS (SELECT FROM schedules WHERE workspace_id = ${n}.workspace_id AND due_at = ${n}.slot AND state = 'armed')
  THEN interval '90 seconds' ELSE interval '3 seconds' END`,
)

/** The latest that the notice `n` is mailed, however long it keeps growing. Its reader keeps half of the time to act. */
const mailDeadline = fragment(
  (n, now: Sql) => sql`${now} + least(
  CASE WHEN ${n}.kind IN ('suspended', 'cancelled', 'requested') THEN interval '10 minutes' ELSE interval '1 minute' END,
  CASE WHEN ${n}.slot > ${now} THEN (${n}.slot - ${now}) / 2 END)`,
)

/** Adds each group's pages to its recipients' notices, which become unread, and sets when their mail is due. */
export async function recordNotices(
  tx: Queryable,
  groups: (NoticeGroup & { recipients: Recipient[] })[],
  now: Date,
): Promise<void> {
  const wanted = groups.flatMap((group) => {
    const recipients = group.recipients.filter(({ inApp, mail }) => inApp || mail)
    return recipients.length > 0 ? { ...group, topic: topicOf(group), recipients } : []
  })
  if (wanted.length === 0) return

  await tx.$executeRaw`
    WITH clock AS (SELECT ${now}::timestamp AS now),
    addressed AS MATERIALIZED (
      SELECT * FROM jsonb_to_recordset(${jsonb(wanted)}) AS grouped(topic text, kind notice_kind, "scheduleKind" subject_kind,
          slot timestamp, "deploymentId" uuid, "collectionIds" uuid[], pages jsonb, recipients jsonb),
        jsonb_to_recordset(recipients) AS recipient("workspaceId" uuid, "userId" uuid, "asAdmin" boolean, "inApp" boolean, mail boolean)
    ), noticed AS (
      INSERT INTO notices AS n
        (workspace_id, user_id, topic, kind, schedule_kind, slot, deployment_id, as_admin, in_app, at, revision, mailed_revision)
      SELECT DISTINCT ON (topic, kind, "workspaceId", "userId") "workspaceId", "userId", topic, kind, "scheduleKind", slot,
        "deploymentId", "asAdmin", "inApp", now, 1, CASE WHEN mail THEN 0 ELSE 1 END
      FROM addressed, clock ORDER BY topic, kind, "workspaceId", "userId", "asAdmin"
      ON CONFLICT (topic, workspace_id, user_id, kind) DO UPDATE SET
        at = excluded.at, read_at = CASE WHEN NOT excluded.in_app THEN n.read_at END, in_app = n.in_app OR excluded.in_app,
        as_admin = n.as_admin AND excluded.as_admin, revision = n.revision + 1,
        mailed_revision = CASE WHEN excluded.mailed_revision = 0 THEN n.mailed_revision ELSE n.revision + 1 END
      RETURNING *
    ), paged AS (
      INSERT INTO notice_pages (notice_id, subject_id, collection_ids, title, cause, item, revision)
      SELECT DISTINCT ON (n.id, "subjectId") n.id, "subjectId", "collectionIds", title, cause, item, n.revision
      FROM addressed JOIN noticed n ON (n.topic, n.kind, n.workspace_id, n.user_id) = (addressed.topic, addressed.kind, "workspaceId", "userId"),
        jsonb_to_recordset(pages) AS page("subjectId" uuid, title text, cause text, item jsonb)
      ON CONFLICT (notice_id, subject_id) DO UPDATE SET collection_ids = excluded.collection_ids,
        title = excluded.title, cause = excluded.cause, item = excluded.item, revision = excluded.revision
    )
    INSERT INTO mailboxes (workspace_id, user_id, quiet_at, deadline)
    SELECT workspace_id, user_id, min(${quietAt('n', sql`clock.now`)}), min(${mailDeadline('n', sql`clock.now`)})
    FROM noticed n, clock WHERE revision > mailed_revision GROUP BY 1, 2
    ON CONFLICT (user_id, workspace_id) DO UPDATE
      SET quiet_at = excluded.quiet_at, deadline = least(mailboxes.deadline, excluded.deadline)`
}
