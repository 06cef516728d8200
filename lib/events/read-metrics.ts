import { mailReadyAt } from '@/lib/events/notices/mail/mailboxes'
import { queryOne, sql, type Sql } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { hasFailedToServe } from '@/lib/publishing/deployments/deployment-sql'
import { waitingSince } from '@/lib/publishing/deployments/scheduler-health'
import { isDatedRelease, releaseInState } from '@/lib/publishing/releases/release-sql'
import { inState } from '@/lib/publishing/schedules/schedule-sql'

const NOW = sql`(SELECT utc_now())`

/** Zero for an instant that is absent or still ahead. */
const secondsSince = (instant: Sql): Sql => sql`greatest(0, extract(epoch FROM ${NOW} - ${instant}))`

type State = Parameters<typeof inState>[1]

/** The instant of each schedule and each release in a state. A release counts as one, at any size. */
const instantsIn = (state: State): Sql => sql`
  SELECT due_at FROM schedules s WHERE kind IS NOT NULL AND ${inState('s', state)}
  UNION ALL SELECT due_at FROM releases r WHERE ${isDatedRelease('r')} AND ${releaseInState('r', state)}`

const countSchedules = (state: State): Sql => sql`SELECT count(*) FROM (${instantsIn(state)}) found`

/** All are gauges of the whole database, so every instance gives the same answer. None has a label that could name content. */
export const GAUGES: Record<string, { help: string; value: Sql }> = {
  sweep_age_seconds: {
    help: 'Time since the last sweep, or +Inf before the first.',
    value: sql`SELECT coalesce((SELECT ${secondsSince(sql`swept_at`)}::float8 FROM heartbeat), 'Infinity')`,
  },
  lateness_max_seconds: {
    help: 'The worst lateness of a scheduled deployment that went live in the last 15 minutes.',
    // By workspace, since that is how the index on live_at begins.
    value: sql`
      SELECT greatest(0, max(worst)) / 1000 FROM workspaces w, LATERAL (
        SELECT max(late_ms) AS worst FROM deployments
        WHERE workspace_id = w.id AND initiator->>'type' = 'system'
          AND live_at BETWEEN ${NOW} - interval '15 minutes' AND 'infinity') recent`,
  },
  schedules_overdue: {
    help: 'Armed schedules and releases past their instant, unless they are paused.',
    value: countSchedules('overdue'),
  },
  overdue_age_seconds: {
    help: 'The longest that an overdue schedule, or a change that a built site failed to serve, has waited.',
    value: secondsSince(sql`least(
      (SELECT min(${waitingSince('s')}) FROM schedules s WHERE ${inState('s', 'overdue')}),
      (SELECT min(applied_at) FROM deployments d WHERE ${hasFailedToServe('d')}))`),
  },
  schedules_suspended: {
    help: 'Schedules and releases that wait to be confirmed.',
    value: countSchedules('needs_reconfirm'),
  },
  schedules_awaiting_approval: {
    help: 'Schedules and releases that wait for a second person.',
    value: countSchedules('needs_approval'),
  },
  schedules_at_risk: {
    help: 'Schedules and releases that wait for a person or are paused, and are due within a day or past.',
    value: sql`
      SELECT count(*) FROM (
        ${instantsIn('needs_reconfirm')} UNION ALL ${instantsIn('needs_approval')} UNION ALL ${instantsIn('paused')}
      ) waiting WHERE due_at < ${NOW} + interval '1 day'`,
  },
  schedules_paused: { help: 'Armed schedules and releases that a pause holds.', value: countSchedules('paused') },
  workspaces_paused: { help: 'Workspaces that are paused.', value: sql`SELECT count(*) FROM pauses` },
  deployments_failed: {
    help: 'Deployments whose status is failed.',
    value: sql`SELECT count(*) FROM deployments WHERE status = 'failed'`,
  },
  webhook_outbox_depth: {
    help: 'Pending deliveries to webhooks that are on.',
    value: sql`
      SELECT count(*) FROM webhook_deliveries
      WHERE due_at IS NOT NULL AND webhook_id IN (SELECT id FROM webhooks WHERE enabled)`,
  },
  webhook_outbox_age_seconds: {
    help: 'The longest that a delivery has been due for an attempt.',
    value: sql`
      SELECT ${secondsSince(sql`min(greatest(first.due_at, w.rest_until))`)}
      FROM webhooks w, (VALUES (FALSE), (TRUE)) queue(per_page), LATERAL (
        SELECT due_at FROM webhook_deliveries
        WHERE webhook_id = w.id AND per_page = queue.per_page AND due_at IS NOT NULL ORDER BY due_at LIMIT 1) first
      WHERE w.enabled`,
  },
  webhook_failing_seconds: {
    help: 'The longest that a webhook which is on has been failing.',
    value: sql`SELECT ${secondsSince(sql`min(failing_since)`)} FROM webhooks WHERE enabled`,
  },
  mail_outbox_depth: { help: 'Messages waiting to be mailed.', value: sql`SELECT count(*) FROM mailboxes` },
  mail_outbox_age_seconds: {
    help: 'The longest that a message has been due for an attempt.',
    value: sql`SELECT ${secondsSince(sql`min(${mailReadyAt('mailboxes')})`)} FROM mailboxes`,
  },
  mail_retrying: {
    help: 'Waiting messages that have been tried more than once.',
    value: sql`SELECT count(*) FROM mailboxes WHERE attempts > 1`,
  },
}

/** In Prometheus's text format. One statement reads them all, so they agree with each other. */
export async function readMetrics({ db, settings }: Runtime): Promise<string> {
  const gauges = Object.entries(GAUGES)
  // Mail that was waiting when it was turned off would otherwise raise its alerts for ever.
  const isOff = (key: string): boolean => key.startsWith('mail_') && !settings.mail
  const list = gauges
    .map(([key, { value }]) => sql`(${isOff(key) ? sql`0` : value})::float8::text`)
    .reduce((all, one) => sql`${all}, ${one}`)
  const { values } = await queryOne<{ values: string[] }>(db.client, sql`SELECT ARRAY[${list}] AS "values"`)
  return gauges
    .map(([key, { help }], index) => {
      const name = `presstime_${key}`
      return `# HELP ${name} ${help}\n# TYPE ${name} gauge\n${name} ${values[index]?.replace('Infinity', '+Inf')}\n`
    })
    .join('')
}
