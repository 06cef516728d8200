import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { approveRevert } from '@/lib/publishing/deployments/approve-revert'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { requestPublish } from '@/lib/publishing/schedules/request-publish'
import { changesOn, notingHooks } from '@/test/changes'
import { useDatabase } from '@/test/database'
import { HOUR, MINUTE } from '@/test/desk'
import { seen } from '@/test/rules'
import { openSiteDesk, type SiteDesk } from '@/test/site-desk'
import { arm, history, last, LONG_AGO, statuses } from '@/test/sweep'
import { openWebhook } from '@/test/webhooks'

const database = useDatabase()
beforeEach(database.empty)

async function open() {
  const { hooks, ...noted } = notingHooks()
  const desk = await openSiteDesk(database.db, { hooks })
  desk.runtime.settings.allowPrivateUrls = true
  return { ...changesOn(desk), ...desk, ...noted }
}

/** A folder in the place of the link makes every switch fail. Gives what mends that. */
function breakSwitch({ site }: SiteDesk) {
  const link = join(site.releasesDir, 'current')
  mkdirSync(join(link, 'in-the-way'), { recursive: true })
  return () => rmSync(link, { recursive: true })
}

/** Each file that Presstime has ever had on the site's branch. */
const everOnBranch = ({ site }: SiteDesk) => site.git('log', '--name-only', '--format=', 'main')

const PUBLICATIONS = { events: ['document.published' as const] }

test('one page replaces another in one commit, which is built ahead and served at the instant', async () => {
  const desk = await open()
  const [old, next] = [await desk.livePage(), await desk.draft()]
  await desk.takeDown(old, (await desk.schedule(next)).publishAt)
  await desk.sweep()
  expect([desk.servedFiles(), desk.site.builds().length]).toEqual([['news/page-1.md'], 2])

  await desk.sweepLater()
  expect([desk.servedFiles(), desk.site.builds().length]).toEqual([['news/page-2.md'], 2])
  expect(await last(desk)).toMatchObject({ status: 'live', pageCount: 2 })
  expect(desk.after.slice(1)).toEqual(['page-1 published to draft by System', 'page-2 draft to published by System'])
})

test('a page that was built before an outage across its takedown is never served, and nobody is told', async () => {
  const desk = await open()
  await openWebhook(desk.admin, PUBLICATIONS)
  const [brief] = await arm(desk, 2, await desk.fromNow(MINUTE))
  await desk.takeDown(brief!)
  await desk.sweep()
  await desk.sweepLater()

  expect([desk.servedFiles(), await statuses(desk)]).toEqual([['news/page-2.md'], ['superseded', 'live']])
  expect(everOnBranch(desk)).not.toContain('page-1')
  expect(await desk.actions(brief!)).not.toContain('document.published')
  expect([desk.after, await desk.outbox()]).toEqual([
    ['page-2 draft to published by System'],
    ['document.published Page 2'],
  ])
})

test('nor is one whose build was decided, but not switched to', async () => {
  const desk = await open()
  await openWebhook(desk.admin, PUBLICATIONS)
  await openWebhook(desk.admin, { ...PUBLICATIONS, format: 'slack' })
  const mend = breakSwitch(desk)
  const [brief] = await arm(desk, 3, LONG_AGO)
  await desk.takeDown(brief!, await desk.fromNow(3 * HOUR))
  await desk.sweep()
  mend()
  await desk.sweepLater(4 * HOUR)

  expect(desk.servedFiles()).toEqual(['news/page-2.md', 'news/page-3.md'])
  expect(everOnBranch(desk)).not.toContain('page-1')
  expect(await history(desk)).toMatchObject([
    { status: 'live', pageCount: 2, note: expect.stringMatching(/never served/) },
    { status: 'live', badge: 'Removal' },
  ])
  expect(desk.after.filter((call) => call.startsWith('page-1'))).toEqual(['page-1 published to draft by System'])
  // Slack's one message may name either page.
  const sent = (await desk.outbox()).map((event) => event.replace(/[23] \+1$/, 'either +1'))
  expect(sent.sort()).toEqual(['2', '3', 'either +1'].map((each) => `document.published Page ${each}`))
})

test('nor one that an earlier decided build holds, whose deployment then never goes live', async () => {
  const desk = await open()
  await openWebhook(desk.admin, PUBLICATIONS)
  const mend = breakSwitch(desk)
  const [brief] = await arm(desk, 1, LONG_AGO)
  await desk.takeDown(brief!, await desk.fromNow(3 * HOUR))
  await desk.sweep()
  await arm(desk, 1, LONG_AGO)
  await desk.sweep()
  mend()
  await desk.sweepLater(4 * HOUR)

  expect([desk.servedFiles(), await statuses(desk)]).toEqual([['news/page-2.md'], ['superseded', 'live', 'live']])
  expect(everOnBranch(desk)).not.toContain('page-1')
  expect(await desk.outbox()).toEqual(['document.published Page 2'])
})

test('a correction waits for its build, and the slot that was built with the draft is given up', async () => {
  const desk = await open()
  const page = await desk.livePage()
  await desk.schedule(await desk.edit(page, 'A secret.'))
  await desk.sweep()
  expect(await desk.correct(page)).toMatchObject({ liveVersionId: page.versionId })
  await desk.sweepLater()
  expect(desk.site.served()['news/page-1.md']).toMatch(/Corrected\.\n$/)
  expect(await desk.states(page)).toEqual({ publish: 'needs_reconfirm' })
  expect(await last(desk)).toMatchObject({ status: 'live', initiator: { name: 'Editor' } })
})

test('Publish now is no way past a second approver', async () => {
  const desk = await open()
  const [early, page] = [await desk.publish(await desk.draft()), await desk.draft()]
  await desk.wantApprover()
  await desk.expectRefusal(() => desk.publish(page), 'INVALID_TRANSITION', /second approver/)
  await requestPublish(desk.editor, seen(page))
  await desk.sweep()
  expect([desk.site.builds(), await desk.states(early)]).toEqual([[], { publish: 'needs_approval' }])
  await desk.approve(page, desk.admin)
  await desk.sweep()
  expect(desk.servedFiles()).toEqual(['news/page-2.md'])
})

test('an undo brings back the very files and dates that were live before an update, a new page and a takedown', async () => {
  const desk = await open()
  const [first, removed] = await arm(desk, 2, LONG_AGO)
  await desk.sweep()
  const second = await desk.publish(await desk.edit(first!))
  await desk.sweep()
  const live = async () => [desk.site.served(), await desk.liveRow(first!), await desk.liveRow(removed!)]
  const before = await live()

  const { publishAt } = await desk.takeDown(removed!)
  await desk.schedule(await saveDocument(desk.editor, { ...seen(second), path: 'renamed' }), publishAt)
  await arm(desk, 1, publishAt)
  await desk.sweepLater()
  const { id, waitsFor } = await desk.undo(await last(desk))
  expect([waitsFor, desk.servedFiles()]).toEqual(['build', ['news/page-3.md', 'news/renamed.md']])

  await desk.sweep()
  expect(await live()).toEqual(before)
  expect(await last(desk)).toMatchObject({ id, status: 'live', pageCount: 3, initiator: { name: 'Editor' } })
})

test('an undo whose build is superseded stays one deployment, which a second person can approve', async () => {
  const desk = await open()
  const [spared] = await arm(desk, 3, LONG_AGO)
  await desk.sweep()
  const { id } = await desk.undo(await last(desk))
  const release = desk.site.hold()
  const sweeping = desk.sweep()
  await expect.poll(async () => (await last(desk)).commit).not.toBeNull()
  await cancelSchedule(desk.editor, { documentId: spared!.id, kind: 'correct' })
  await desk.wantApprover()
  release()
  await sweeping
  expect(desk.servedFiles()).toHaveLength(3)
  expect(await last(desk)).toMatchObject({ id, status: 'queued', needsApproval: true })

  await approveRevert(desk.admin, { deploymentId: id })
  await desk.sweep()
  expect(desk.servedFiles()).toEqual(['news/page-1.md'])
  expect(await last(desk)).toMatchObject({ id, status: 'live', pageCount: 2, attempts: 1 })
})
