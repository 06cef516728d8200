import { expect, test } from 'vitest'
import { deskStatus } from '@/lib/api/desk-status'
import { getServerStatus } from '@/lib/editing/workspaces/get-server-status'
import type { Context } from '@/lib/identity/access/context'
import { HOUR, openDesk } from '@/test/desk'
import { useDesk } from '@/test/rules'
import { recordSweep, schedulerHealth } from './scheduler-health'

const desk = useDesk()

const CAUSES = {
  async 'an overdue page'() {
    await desk.schedule(await desk.draft())
    await desk.pass(2 * HOUR)
  },
  async 'a change that a built site fails to serve'() {
    await desk.publish(await desk.draft())
    await desk.db.client.deployment.updateMany({ data: { status: 'failed', appliedAt: await desk.fromNow(-HOUR) } })
  },
}

test.each(Object.entries(CAUSES))(
  '%s alarms the operator and those who may publish it, and nobody else',
  async (_, cause) => {
    const other = await openDesk(desk.db)
    const docsDesk = await desk.member('Docs desk', ['collections.docs.changeStatus', 'collections.docs.publish'])
    await cause()
    await recordSweep(desk.db.client)

    const problemOf = async (ctx: Context) => (await deskStatus(ctx)).scheduler.problem
    expect(await schedulerHealth(desk.runtime)).toMatchObject({ problem: 'overdue' })
    expect(await Promise.all([desk.editor, desk.writer, docsDesk, other.admin].map(problemOf))).toEqual([
      'overdue',
      null,
      null,
      null,
    ])
    expect((await getServerStatus(other.admin)).scheduler).toMatchObject({ ok: true })
  },
)
