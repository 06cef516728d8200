import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { changeStatus } from '@/lib/editing/documents/change-status'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { listPreviewPages } from '@/lib/reading/preview/preview-pages'
import { readVersions } from '@/lib/transfer/export/read-versions'
import { changesOn } from '@/test/changes'
import { HOUR } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { history } from '@/test/sweep'
import { cancelSchedule } from './cancel-schedule'
import { requestPublish } from './request-publish'
import { scheduleMany } from './schedule-many'
import { schedulePublish } from './schedule-publish'

const desk = useDesk()
const { approve, livePage, undo, wantApprover } = changesOn(desk)

const MISTAKE = '2020-02-02T02:02:00.000Z'

type Page = { id: string; versionId: string }

/** A page that was published by mistake, and taken down again. */
async function mistake() {
  const { id } = await livePage()
  await desk.db.client.livePage.update({ where: { documentId: id }, data: { publishedAt: MISTAKE } })
  return unpublishDocument(desk.editor, { documentId: id })
}

const redate = async (page: Page, choice = true) =>
  schedulePublish(desk.editor, { ...seen(page), publishAt: await desk.fromNow(HOUR), redate: choice })

const dateOf = async (page: Page) => (await desk.reload(page)).publishedAt

test('a page returns with its earlier date unless it is given the new one, as its preview and export foretell', async () => {
  const [kept, given] = [await mistake(), await mistake()]
  expect(given.formerPublishedAt).toBe(MISTAKE)
  await desk.schedule(kept)
  const { publishAt } = await redate(given)

  const { items } = await listPreviewPages(desk.editor, { at: publishAt })
  expect(items.map(({ publishedAt }) => publishedAt)).toEqual([publishAt, MISTAKE])
  const exported = []
  for await (const version of readVersions(
    desk.editor,
    desk.editor.collections.find(({ path }) => path === 'news')!.id,
  )) {
    exported.push(version.publishedAt)
  }
  expect(exported).toEqual([MISTAKE, null])

  await desk.sweepLater()
  const planned = new Date(Date.parse(publishAt) - HOUR - 1_000).toISOString()
  expect(await desk.reload(given)).toMatchObject({ publishedAt: planned, updatedAt: planned, formerPublishedAt: null })
  expect(await dateOf(kept)).toBe(MISTAKE)

  await undo((await history(desk)).at(-1)!)
  expect((await desk.reload(given)).formerPublishedAt).toBe(MISTAKE)
})

test('the choice outlasts an edit, a confirmation and a new time, and ends with the schedule', async () => {
  const page = await mistake()
  await redate(page)
  const edited = await desk.edit(page)
  await desk.confirm(edited)
  expect(await desk.schedule(edited)).toMatchObject({ redate: true, formerPublishedAt: MISTAKE })
  expect(await redate(edited, false)).toMatchObject({ redate: false })

  await redate(edited)
  await cancelSchedule(desk.editor, { documentId: page.id })
  expect((await desk.publish(edited)).publishedAt).toBe(MISTAKE)
})

test('publishing now, a request and a bulk call can give the new date too, but never to a page that is live', async () => {
  const [now, asked, bulk, live] = [
    await mistake(),
    await mistake(),
    await mistake(),
    await desk.edit(await livePage()),
  ]
  await changeStatus(desk.editor, { ...seen(now), status: 'published', redate: true })
  await desk.expectRefusal(() => redate(live), 'VALIDATION', /keeps its date/)
  const request = { ids: [bulk.id, live.id], publishAt: await desk.fromNow(HOUR), redate: true, dryRun: false }
  expect(await scheduleMany(desk.editor, request)).toMatchObject({ scheduled: 2, returning: 1 })
  await desk.sweepLater()
  await wantApprover()
  await requestPublish(desk.editor, { ...seen(asked), redate: true })
  await approve(asked, desk.admin)
  await desk.sweepLater()

  for (const page of [now, asked, bulk]) expect(Date.parse((await dateOf(page))!)).toBeGreaterThan(Date.parse(MISTAKE))
  expect(await desk.reload(live)).toMatchObject({ liveVersionId: live.versionId, publishedAt: live.publishedAt })
})

test('a schedule from before there was a choice keeps the earlier date', async () => {
  const page = await mistake()
  await desk.schedule(page)
  const migration = readFileSync('prisma/migrations/0012_redating/migration.sql', 'utf8')
  const statements = `ALTER TABLE schedules DROP redate; DROP INDEX deployment_pages_removed_idx; ${migration}`
  for (const statement of statements.trim().split(';').filter(Boolean))
    await desk.db.client.$executeRawUnsafe(statement)
  await desk.sweepLater()
  expect(await dateOf(page)).toBe(MISTAKE)
})
