import ICAL from 'ical.js'
import { expect, test } from 'vitest'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { createDeliverable, createDeliverables } from '@/lib/planning/create-deliverables'
import { createFeed, getFeed, revokeFeed } from '@/lib/planning/feed-address'
import { updateDeliverable } from '@/lib/planning/update-deliverable'
import { LIMITS } from '@/lib/platform/limits'
import { addDays } from '@/lib/platform/time/days'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { serve, tokenOf } from '@/test/api'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk } from '@/test/desk'
import { GET } from './[file]/route'

const database = useDatabase()

async function open() {
  const desk = await openDesk(database.db)
  serve(desk.runtime)
  return { ...desk, today: (await desk.fromNow(0)).slice(0, 10) }
}

const ask = ({ url }: { url: string }) =>
  GET(new Request(url), { params: Promise.resolve({ file: url.split('/').at(-1)! }) })

async function read(feed: { url: string }) {
  const text = await (await ask(feed)).text()
  const events = new ICAL.Component(ICAL.parse(text))
    .getAllSubcomponents('vevent')
    .map((event) => new ICAL.Event(event))
  return { text, events, summaries: events.map(({ summary }) => summary).sort() }
}

const membershipOf = ({ actor }: Context) => ({ where: { userId: actor.id } })

test('a feed gives each entry its time, and keeps its UID when it changes', async () => {
  const desk = await open()
  const [live, coming] = [await desk.draft(), await desk.draft()]
  await publishNow(desk.editor, { documentId: live.id, expectedVersionId: live.versionId })
  const { publishAt } = await desk.schedule(coming, await desk.fromNow(HOUR))
  const { id } = await createDeliverable(desk.writer, { title: 'Copy', day: addDays(desk.today, 3) })
  const feed = await createFeed(desk.editor)
  expect(Object.fromEntries((await ask(feed)).headers)).toMatchObject({
    'content-type': 'text/calendar; charset=utf-8',
    'cache-control': 'private, no-store',
  })

  const { events } = await read(feed)
  expect(events.map(({ summary }) => summary)).toEqual(['Live: Page 1', 'Scheduled: Page 2', 'Plan: Copy'])
  expect(events[1]!.startDate.toString()).toBe(publishAt.replace(/\.\d+/, ''))
  expect([`${events[2]!.startDate}`, `${events[2]!.endDate}`]).toEqual([addDays(desk.today, 3), addDays(desk.today, 4)])

  await desk.edit(coming)
  await updateDeliverable(desk.writer, { deliverableId: id, title: 'Photos', day: addDays(desk.today, 5) })
  const later = await read(feed)
  expect(later.summaries).toEqual(['Live: Page 1', 'Needs re-confirmation: Page 2', 'Plan: Photos'])
  expect(later.events.map(({ uid }) => uid)).toEqual(events.map(({ uid }) => uid))
})

test("users' text stays text, on lines that the format allows", async () => {
  const desk = await open()
  const title = `a;b,c\\n "d": ${'語🙂'.repeat(30)}`
  await createDeliverable(desk.editor, { title: `${title}\u0007\u2028END:VEVENT`, day: desk.today })
  await database.db.client.workspace.update({
    where: { slug: desk.slug },
    data: { name: 'News, views;\r\nBEGIN:VEVENT' },
  })
  const { text, summaries } = await read(await createFeed(desk.viewer))
  expect(summaries).toEqual([`Plan: ${title}  END:VEVENT`])
  expect(text).toContain('\r\nNAME:News\\, views\\;  BEGIN:VEVENT\r\n')
  expect(text.split('\r\n').filter((line) => Buffer.byteLength(line) > 75)).toEqual([])
})

test('a feed shows what its owner may see at each request, and ends for good with their membership', async () => {
  const desk = await open()
  await desk.schedule(await desk.draft())
  const feed = await createFeed(desk.editor)
  expect((await read(feed)).summaries).toEqual(['Scheduled: Page 1'])

  const { membership } = database.db.client
  const { roleId, workspaceId } = await membership.findFirstOrThrow(membershipOf(desk.writer))
  await membership.updateMany({ ...membershipOf(desk.editor), data: { roleId } })
  expect((await read(feed)).summaries).toEqual([])

  await membership.deleteMany(membershipOf(desk.editor))
  await membership.create({ data: { workspaceId, roleId, userId: desk.editor.actor.id } })
  expect((await ask(feed)).status).toBe(404)
})

test('a site administrator who is no member has a feed for as long as they are an administrator', async () => {
  const desk = await open()
  await database.db.client.membership.deleteMany(membershipOf(desk.admin))
  const feed = await createFeed(desk.admin)
  expect((await ask(feed)).status).toBe(200)
  await database.db.client.user.update({ where: { id: desk.admin.actor.id }, data: { isSiteAdmin: false } })
  expect((await ask(feed)).status).toBe(404)
})

test("an address is stored nowhere, and replacing or revoking it ends it and nobody else's", async () => {
  const desk = await open()
  const [first, second, other] = [
    await createFeed(desk.editor),
    await createFeed(desk.editor),
    await createFeed(desk.writer),
  ]
  const statuses = async () => [(await ask(first)).status, (await ask(second)).status, (await ask(other)).status]
  expect(await statuses()).toEqual([404, 200, 200])

  const { calendarFeed, auditEvent } = database.db.client
  const stored = [await calendarFeed.findMany(), await auditEvent.findMany({ select: { details: true } })]
  expect(JSON.stringify(stored)).not.toContain(second.url.slice(-40, -4))

  await revokeFeed(desk.editor)
  expect(await statuses()).toEqual([404, 404, 200])
  expect(await getFeed(desk.editor)).toEqual({ createdAt: null })
  await expect(revokeFeed(desk.editor)).rejects.toMatchObject({ code: 'NOT_FOUND' })
})

test("a token cannot make a feed, which would show more than the token's abilities", async () => {
  const desk = await open()
  const principal = await authenticateToken(desk.runtime, await tokenOf(desk.editor, ['collections.docs.read']))
  await expect(createFeed(await enterWorkspace(desk.runtime, principal, desk.slug))).rejects.toMatchObject({
    code: 'FORBIDDEN',
  })
})

test('a feed keeps to its range, and past its size keeps the nearest entries and says so', async () => {
  const desk = await open()
  const on = (offset: number) => ({ title: `${offset}`, day: addDays(desk.today, offset) })
  await createDeliverables(desk.editor, { deliverables: [-32, -29, 365, 367].map(on) })
  const feed = await createFeed(desk.editor)
  expect((await read(feed)).summaries).toEqual(['Plan: -29', 'Plan: 365'])

  await createDeliverables(desk.editor, { deliverables: Array.from({ length: LIMITS.feedEvents - 1 }, () => on(1)) })
  const { text, summaries } = await read(feed)
  expect([summaries.length, ...new Set(summaries)]).toEqual([LIMITS.feedEvents, 'Plan: -29', 'Plan: 1'])
  expect(text).toContain('NAME:The Daily (nearest 2\\,000 entries)')
})
