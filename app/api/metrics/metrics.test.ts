import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { serve } from '@/test/api'
import { HOUR, MINUTE, runtimeOn } from '@/test/desk'
import { useDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { openWebhook } from '@/test/webhooks'
import { GET } from './route'

const desk = useDesk()
const SECRETS = { PRESSTIME_METRICS_SECRET: 'for-the-monitor', CRON_SECRET: 'for-the-cron' }

function ask(bearer?: string, env: Record<string, string> = SECRETS) {
  serve(runtimeOn(desk.db, { env }))
  const headers = new Headers(bearer === undefined ? {} : { Authorization: `Bearer ${bearer}` })
  return GET(new Request('http://localhost/api/metrics', { headers }))
}

async function scrape(env = {}): Promise<Record<string, number>> {
  const lines = (await (await ask(SECRETS.PRESSTIME_METRICS_SECRET, { ...SECRETS, ...env })).text()).split('\n')
  const samples = lines.filter((line) => line && !line.startsWith('#'))
  for (const sample of samples) expect(sample).toMatch(/^presstime_[a-z_]+ ([\d.]+|\+Inf)$/)
  return Object.fromEntries(
    samples
      .map((line) => line.slice('presstime_'.length).split(' '))
      .map(([name, value]) => [name, Number(value!.replace('Inf', 'Infinity'))]),
  )
}

test('only the metrics secret opens them, and nothing does while it is unset', async () => {
  for (const bearer of [undefined, '', 'wrong', SECRETS.CRON_SECRET]) expect((await ask(bearer)).status).toBe(401)
  for (const bearer of [undefined, '', 'undefined']) expect((await ask(bearer, {})).status).toBe(401)
})

test('before the first sweep its age is infinite, and all else is zero', async () => {
  const { sweep_age_seconds, ...others } = await scrape()
  expect([sweep_age_seconds, ...new Set(Object.values(others))]).toEqual([Infinity, 0])
})

test('they follow an outage and the recovery', async () => {
  const [armed, edited] = await desk.drafts(2)
  for (const page of [armed!, edited!]) await desk.schedule(page)
  const webhook = await openWebhook(desk.admin, { events: ['schedule.suspended'] })
  await desk.edit(edited!)
  await desk.pass(HOUR + 10 * MINUTE)
  await webhook.pass(10 * MINUTE)
  const during = await scrape()
  expect(during).toMatchObject({
    schedules_overdue: 1,
    schedules_suspended: 1,
    schedules_at_risk: 1,
    webhook_outbox_depth: 1,
  })
  expect(Math.min(during.overdue_age_seconds!, during.webhook_outbox_age_seconds!)).toBeGreaterThanOrEqual(600)

  await webhook.deliver()
  await sweepDue(desk.runtime)
  const after = await scrape()
  expect(after).toMatchObject({ schedules_overdue: 0, overdue_age_seconds: 0, webhook_outbox_depth: 0 })
  expect(after.lateness_max_seconds).toBeGreaterThanOrEqual(600)
  expect(after.sweep_age_seconds).toBeLessThan(600)
})

test('they count what a built site failed to serve, approvals and mail that is stuck', async () => {
  await desk.publish(await desk.draft())
  await desk.schedule(await desk.draft())
  await openWebhook(desk.admin)
  for (const statement of [
    `UPDATE deployments SET status = 'failed', applied_at = utc_now() - interval '1 hour'`,
    `UPDATE schedules SET state = 'needs_approval'`,
    `UPDATE webhooks SET failing_since = utc_now() - interval '1 hour'`,
    `INSERT INTO mailboxes SELECT workspace_id, user_id, utc_now() - interval '1 hour', NULL, 2 FROM memberships LIMIT 1`,
  ]) {
    await desk.db.client.$executeRawUnsafe(statement)
  }
  expect(await scrape()).toMatchObject({ mail_outbox_depth: 0, mail_outbox_age_seconds: 0, mail_retrying: 0 })
  const now = await scrape({ SMTP_URL: 'smtp://mail.example.com', PRESSTIME_MAIL_FROM: 'desk@example.com' })
  expect(now).toMatchObject({
    deployments_failed: 1,
    schedules_awaiting_approval: 1,
    mail_outbox_depth: 1,
    mail_retrying: 1,
  })
  expect(
    Math.min(now.overdue_age_seconds!, now.mail_outbox_age_seconds!, now.webhook_failing_seconds!),
  ).toBeGreaterThanOrEqual(3600)
})

test('the reference lists every metric, and the alert rules name no other', async () => {
  const names = Object.keys(await scrape())
  const namedIn = (file: string) => readFileSync(file, 'utf8').match(/(?<=presstime_)\w+/g)!
  expect(new Set(namedIn('docs/reference/metrics.md'))).toEqual(new Set(names))
  expect(names).toEqual(expect.arrayContaining(namedIn('examples/prometheus-alerts.yml')))
})
