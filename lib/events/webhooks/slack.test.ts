import { expect, test } from 'vitest'
import { scheduleMany } from '@/lib/publishing/schedules/schedule-many'
import { useDesk } from '@/test/rules'
import { arm, LONG_AGO, sweepDue } from '@/test/sweep'
import { openWebhook } from '@/test/webhooks'
import { formatFor } from './events'

const desk = useDesk()

const messagesTo = ({ receiver }: Awaited<ReturnType<typeof openWebhook>>) =>
  receiver.requests.map(({ body }) => JSON.parse(body))

test('a cohort is one message by default, and one more for each event about pages that is asked for', async () => {
  const quiet = await openWebhook(desk.admin, { format: 'slack' })
  const asked = await openWebhook(desk.admin, { format: 'slack', events: ['schedule.created', 'document.published'] })
  await arm(desk, 30, LONG_AGO)
  await sweepDue(quiet.ctx)

  expect(messagesTo(quiet).map(({ text }) => text)).toEqual([
    expect.stringMatching(/^System completed a deployment\.\n(New: “Page \d+”\n){5}And 25 more\.$/),
  ])
  expect(messagesTo(asked).map(({ text }) => text)).toEqual([
    expect.stringMatching(/^Editor scheduled “Page \d+” for Mar 1, 2019 .*UTC.*, and did the same for 29 more\.$/),
    expect.stringMatching(/^System published “Page \d+” .*29 more\./),
  ])
})

test('a title stays text: it cannot mention, link or format', async () => {
  const webhook = await openWebhook(desk.admin, { format: 'slack', events: ['document.created'] })
  const title = '<!channel> *Q&A* <https://example.com|here> :tada:'
  const page = await desk.draft({ locales: { en: { title, body: '' } } })
  await webhook.deliver()

  const text = 'Editor created “&lt;!channel&gt; *Q&amp;A* &lt;https://example.com|here&gt; :tada:”.'
  const link = `<http://localhost:3000/w/${desk.slug}/documents/${page.id}|Open in Presstime>`
  expect(messagesTo(webhook)).toEqual([
    {
      text,
      mrkdwn: false,
      blocks: [
        { type: 'section', text: { type: 'plain_text', text, emoji: false } },
        { type: 'context', elements: [{ type: 'mrkdwn', text: link, verbatim: true }] },
      ],
    },
  ])
})

test('a message is cut to the length that Slack takes, between characters', async () => {
  await desk.drafts(2, { locales: { en: { title: '&'.repeat(500), body: '' } }, set: 'Long' })
  await scheduleMany(desk.editor, { set: 'Long', publishAt: LONG_AGO, backdate: true, dryRun: false })
  const webhook = await openWebhook(desk.admin, { format: 'slack' })
  await sweepDue(webhook.ctx)

  const [{ text }] = messagesTo(webhook)
  expect(text.length).toBeLessThanOrEqual(3000)
  expect(text).toMatch(/&amp;…$/)
})

test('an address at Slack implies its format', () => {
  expect(formatFor('https://hooks.slack.com/services/T0/B0/x')).toBe('slack')
  expect(formatFor('https://hooks.slack.com.example.com/services/')).toBe('standard')
})
