import { describe, expect, onTestFinished, test } from 'vitest'
import { chooseNotices } from '@/lib/events/notices/choices'
import { createNotices } from '@/lib/events/notices/create-notices'
import { getWarningStatus } from '@/lib/events/notices/get-warning-status'
import { rememberZone } from '@/lib/events/notices/remember-zone'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { hasServer } from '@/test/database'
import { HOUR, MINUTE, runtimeOn } from '@/test/desk'
import type { Received } from '@/test/mail-server'
import { DAY, SLOT, START, useNoticeDesk } from '@/test/notices'
import { arm, LONG_AGO, sweepDue } from '@/test/sweep'
import { countLive, tickHere } from '@/test/workers'
import { sendNotices } from './send-notices'
import { sendTestMail } from './send-test-mail'

const desk = useNoticeDesk()

const SOON = 3_000

const subjects = (mails: Received[]) => mails.map(({ subject }) => subject!.replace('[The Daily] ', ''))
const mailStatus = async () => (await getWarningStatus(desk.admin)).mail
const send = () => sendNotices(desk.runtime, desk.runtime.settings.mail!)

/** Keeps the mail server from answering the next message, until `answer` is called. */
function stall() {
  let answer = () => {}
  onTestFinished(() => answer())
  const arrived = new Promise<Received>((resolve) => {
    desk.smtp.behaviour.onMessage = (message) => {
      desk.smtp.behaviour.onMessage = undefined
      resolve(message)
      return new Promise<void>((done) => (answer = done))
    }
  })
  return { arrived, answer: () => answer() }
}

describe('a message', () => {
  test('has the cause, a link to the diff, and the time in the zone last seen for its reader', async () => {
    await rememberZone(desk.editor, 'Asia/Kolkata')
    const page = await desk.suspended()
    const [mail, ...others] = await desk.mailAfter(SOON)
    expect(others).toEqual([])
    expect(mail).toMatchObject({
      recipients: [await desk.emailOf(desk.editor)],
      from: { name: 'The Desk', address: 'desk@example.com' },
      subject: '[The Daily] “Page 1” needs re-confirmation',
    })
    for (const part of [mail!.text, mail!.html]) {
      expect(part).toContain('Suspended by Writer.')
      expect(part).toContain('will not go out on Jun 3, 2030 5:30 PM (Asia/Kolkata)')
      expect(part).toContain(`http://localhost:3000/w/${desk.slug}/inbox?review=${page.id}`)
    }
    expect(await desk.mailAfter(HOUR)).toEqual([])
    expect(await mailStatus()).toMatchObject({ error: null, waiting: 0, sentAt: expect.any(String) })
  })

  test("keeps users' text as text, in both parts and in its headers", async () => {
    const title = '<img src=x> & =?UTF-8?B?SGk=?= 語'
    const name = 'Eve", <eve@example.com>\r\nBcc: eve@example.com'
    await desk.db.client.user.update({ where: { id: desk.editor.actor.id }, data: { name } })
    const page = await desk.draft({ locales: { en: { title, body: '' } } })
    await desk.schedule(page, SLOT)
    await desk.edit(page, undefined, { ...desk.writer, actor: { ...desk.writer.actor, name: '<b>W</b>\nBcc: x' } })

    const [mail] = await desk.mailAfter(SOON)
    const address = await desk.emailOf(desk.editor)
    expect(mail).toMatchObject({ recipients: [address], to: [{ address }] })
    expect(mail!.subject).toBe(`[The Daily] “${title}” needs re-confirmation`)
    expect(mail!.headers.map(({ key }) => key)).not.toContain('bcc')
    expect(mail!.text).toContain('Suspended by <b>W</b> Bcc: x.')
    expect(mail!.html).toContain('&lt;img src=x&gt; &amp;')
    expect(mail!.html).not.toMatch(/<img|<b>W/)
  })

  test('is not sent for what is fixed, unwanted or hidden by then', async () => {
    const fixed = await desk.suspended()
    await desk.suspended(SLOT, desk.colleague)
    await desk.suspended(SLOT, desk.admin)
    await desk.tell()
    await desk.confirm(fixed)
    await chooseNotices(desk.admin, { kinds: { suspended: { mail: false } } })
    await desk.db.client.role.updateMany({ where: { name: 'Colleague' }, data: { abilities: ['collections.*.read'] } })
    expect(await desk.mailAfter(SOON)).toEqual([])
    expect(await mailStatus()).toMatchObject({ waiting: 0 })
  })

  test('is sent for a kind that is turned off in the app', async () => {
    await chooseNotices(desk.editor, { kinds: { suspended: { inApp: false } } })
    await desk.suspended()
    expect(await desk.mailAfter(SOON)).toHaveLength(1)
    expect(await desk.inbox(desk.editor)).toEqual([])
  })

  test('is not kept for later while mail is not set up', async () => {
    await desk.suspended()
    await createNotices(runtimeOn(desk.db))
    expect(await desk.mailAfter(HOUR)).toEqual([])
    expect(await desk.kinds(desk.editor)).toEqual(['suspended'])
  })
})

describe('news is gathered', () => {
  async function editEveryMinute(pages: { id: string; versionId: string }[]) {
    for (const page of pages) {
      await desk.edit(page)
      await desk.mailAfter(MINUTE)
    }
    return subjects(desk.smtp.received)
  }

  test('while a slot is edited page by page', async () => {
    expect(await editEveryMinute(await arm(desk, 6, SLOT))).toEqual(['6 pages need re-confirmation'])
  })

  test('for ten minutes at most, and the next message has only the rest', async () => {
    expect(await editEveryMinute(await arm(desk, 12, SLOT))).toEqual(['10 pages need re-confirmation'])
    expect(subjects(await desk.mailAfter(MINUTE))).toEqual(['2 pages need re-confirmation'])
  })

  test('for no more than half of the time that is left', async () => {
    const [page] = await arm(desk, 2, await desk.fromNow(MINUTE))
    await desk.edit(page!)
    expect(await desk.mailAfter(29_000)).toEqual([])
    expect(await desk.mailAfter(1_000)).toHaveLength(1)
  })

  test('from many slots into one message, soonest first', async () => {
    for (let hour = 22; hour > 0; hour--) await desk.suspended(await desk.fromNow(hour * HOUR))
    const mails = await desk.mailAfter(SOON)
    expect(subjects(mails)).toEqual(['“Page 22” needs re-confirmation (and 21 more notices)'])
    expect(mails[0]!.text).toContain('And 2 more notices')
  })
})

describe('a mail server', () => {
  test('that is down gets the message later, with only the latest warning, and the status says so meanwhile', async () => {
    desk.smtp.behaviour.refuseWith = 451
    await desk.suspended()
    await desk.mailAfter(SOON)
    expect(await mailStatus()).toMatchObject({ error: expect.stringContaining('451'), waiting: 1, sentAt: null })

    desk.smtp.behaviour.refuseWith = undefined
    expect(await desk.mailAfter(14_000)).toEqual([])
    await desk.clock.stopAt(SLOT, -DAY)
    await desk.tell()
    await desk.clock.stopAt(SLOT, -HOUR)
    expect(subjects(await desk.mailAfter(SOON))).toEqual(['“Page 1” is due within an hour, and is still waiting'])
    expect(await mailStatus()).toMatchObject({ error: null, waiting: 0 })
  })

  test('that refuses an address for good is not asked again', async () => {
    desk.smtp.behaviour.refuseWith = 550
    await desk.suspended()
    await desk.mailAfter(SOON)
    const error = `The mail server refused the address ${await desk.emailOf(desk.editor)}, with code 550.`
    expect(await mailStatus()).toMatchObject({ error, waiting: 0 })
  })

  test('that refuses the password is asked again', async () => {
    const env = { ...desk.smtp.env, SMTP_URL: desk.smtp.env.SMTP_URL.replace('word', 'wrong') }
    await desk.suspended()
    await desk.mailAfter(SOON, runtimeOn(desk.db, { env }))
    expect(await mailStatus()).toMatchObject({ error: expect.stringContaining('password') })
    expect(await desk.mailAfter(15_000)).toHaveLength(1)
  })

  test('that hangs delays no publication and no notice, and what came meanwhile follows', async () => {
    const { arrived, answer } = stall()
    const [cancelled] = await arm(desk, 1, await desk.fromNow(DAY))
    await desk.suspended()
    await desk.tell()
    await desk.clock.runFrom(START, SOON)
    const finish = tickHere(desk.runtime)
    await arrived

    await arm(desk, 1, LONG_AGO)
    await cancelSchedule(desk.colleague, { documentId: cancelled!.id })
    await expect.poll(() => countLive(desk)).toBe(1)
    await expect.poll(() => desk.db.client.notice.count()).toBe(2)
    answer()
    await finish()
    await desk.mailAfter(SOON)
    expect(subjects(desk.smtp.received)).toEqual(['“Page 2” needs re-confirmation', '“Page 1” is no longer scheduled'])
  })

  test("gets an interrupted message again after the lease, under the same id, and nobody else's attempt before", async () => {
    const { arrived, answer } = stall()
    await desk.suspended()
    const interrupted = desk.mailAfter(SOON)
    const { messageId } = await arrived
    expect(await desk.mailAfter(59_000)).toEqual([])
    expect(await desk.mailAfter(1_000)).toMatchObject([{ messageId }])
    answer()
    await interrupted
    expect(await desk.mailAfter(HOUR)).toEqual([])
  })

  test.skipIf(!hasServer)('gets each message once from sweeps that race', async () => {
    for (const by of [desk.editor, desk.colleague, desk.admin]) await desk.suspended(SLOT, by)
    await desk.tell()
    await desk.clock.stopAt(START, SOON)
    await Promise.all([send(), send(), send()])
    expect(desk.smtp.received).toHaveLength(3)
  })

  test('gets the message from the cron call that finds the news', async () => {
    await desk.suspended()
    await desk.clock.runFrom(START)
    await sweepDue(desk.runtime)
    expect(desk.smtp.received).toHaveLength(1)
  })
})

test('a test message goes to the admin who asks, or says why it did not', async () => {
  const to = await desk.emailOf(desk.admin)
  expect(await sendTestMail(desk.admin)).toEqual({ to })
  expect(desk.smtp.received).toMatchObject([{ recipients: [to], text: expect.stringContaining('12:00 PM (UTC)') }])

  await desk.expectRefusal(() => sendTestMail(desk.editor), 'FORBIDDEN')
  await desk.expectRefusal(() => getWarningStatus(desk.editor), 'FORBIDDEN')
  await desk.expectRefusal(() => sendTestMail(desk.configured({}, desk.admin)), 'CONFLICT', /SMTP_URL/)
  await desk.smtp.stop()
  await desk.expectRefusal(() => sendTestMail(desk.admin), 'CONFLICT', /^The connection to the mail server failed/)
})
