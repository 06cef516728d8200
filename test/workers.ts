import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished } from 'vitest'
import { sweep } from '@/cron/sweep'
import type { Runtime } from '@/lib/platform/runtime'
import type { Desk } from './desk'
import { history } from './sweep'

/** Runs a ticker in the test's own process until the test ends. */
export function tickHere(runtime: Runtime) {
  const stop = new AbortController()
  const ticking = sweep(runtime, { kind: 'ticker', signal: stop.signal })
  const finish = () => (stop.abort(), ticking)
  onTestFinished(async () => void (await finish()))
  return finish
}

export const countLive = ({ runtime, admin }: Desk) =>
  runtime.db.client.livePage.count({ where: { workspaceId: admin.workspace.id } })

/** Counts the live pages over and over, as a reader would. The function returned stops it and gives each count seen. */
export async function watchLiveCount(desk: Desk) {
  const seen = new Set([await countLive(desk)])
  let watching = true
  const reading = (async () => {
    while (watching) seen.add(await sleep(10).then(() => countLive(desk)))
  })()
  const finish = async () => {
    watching = false
    await reading
    return [...seen]
  }
  onTestFinished(async () => void (await finish()))
  return async () => [...new Set([...(await finish()), await countLive(desk)])]
}

/** Waits for the pages to be live, and checks that each went out once and that no schedule is left. Gives the history. */
export async function expectPublishedOnce(desk: Desk, pages: number) {
  await expect.poll(() => countLive(desk)).toBe(pages)
  const { client } = desk.runtime.db
  const workspaceId = desk.admin.workspace.id
  const rows = await client.auditEvent.findMany({ where: { workspaceId, action: 'document.published' } })
  expect({
    auditRows: rows.length,
    documents: new Set(rows.map(({ documentId }) => documentId)).size,
    schedules: await client.schedule.count({ where: { workspaceId } }),
  }).toEqual({ auditRows: pages, documents: pages, schedules: 0 })
  return history(desk)
}
