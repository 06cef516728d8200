import { sweep } from '@/cron/sweep'
import type { Runtime } from '@/lib/platform/runtime'
import { listDeployments } from '@/lib/publishing/deployments/deployments'
import { scheduleMany } from '@/lib/publishing/schedules/schedule-many'
import type { Desk } from './desk'

export const LONG_AGO = '2019-03-01T09:00:00.000Z'

/** One cron call that waits for no coming slot. */
export function sweepDue(runtime: Runtime) {
  return sweepAhead({ ...runtime, settings: { ...runtime.settings, lookaheadSeconds: 0 } })
}

/** One cron call, to its end. */
export function sweepAhead(runtime: Runtime, signal = new AbortController().signal) {
  return sweep(runtime, { kind: 'call', signal })
}

/** The workspace's deployments, oldest first. */
export const history = async (desk: Desk) => (await listDeployments(desk.admin, {})).items.reverse()

/** Makes pages and arms them for one instant, which may be past. */
export async function arm(desk: Desk, count: number, publishAt: string) {
  const pages = await desk.drafts(count)
  await scheduleMany(desk.editor, { ids: pages.map(({ id }) => id), publishAt, backdate: true, dryRun: false })
  return pages
}

/** Moves the workspace's schedules so that the one at `instant` is `ms` away, however long arming them took. */
export async function approach(desk: Desk, instant: string, ms: number) {
  await desk.pass(Date.parse(instant) - Date.parse(await desk.fromNow(ms)))
}

export const statuses = async (desk: Desk) => (await history(desk)).map(({ status }) => status)
export const last = async (desk: Desk) => (await history(desk)).at(-1)!
