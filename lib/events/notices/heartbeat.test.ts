import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { recordSweep } from '@/lib/publishing/deployments/scheduler-health'
import { MINUTE, runtimeOn } from '@/test/desk'
import { START, useNoticeDesk } from '@/test/notices'
import { arm, sweepDue } from '@/test/sweep'
import { tickHere } from '@/test/workers'
import { getWarningStatus } from './get-warning-status'
import { pingHeartbeat } from './ping-heartbeat'

const desk = useNoticeDesk()

async function startMonitor(status = 200) {
  const pings: string[] = []
  const server = createServer((request, response) => {
    pings.push(`${request.method} ${request.url}`)
    response.writeHead(status, { connection: 'close' }).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/ping/secret`
  const runtime = runtimeOn(desk.db, { env: { PRESSTIME_HEARTBEAT_URL: url } })
  return { pings, runtime, ping: () => pingHeartbeat(runtime, url) }
}

test('cron calls ping once in each minute, however many there are and wherever in it they come', async () => {
  const { pings, runtime } = await startMonitor()
  await desk.clock.stopAt(START, 50_000)
  await Promise.all([sweepDue(runtime), sweepDue(runtime)])
  await sweepDue(runtime)
  expect(pings).toEqual(['GET /ping/secret'])
  await desk.clock.stopAt(START, 70_000)
  await sweepDue(runtime)
  expect(pings).toHaveLength(2)
})

test('the ticker pings', async () => {
  const { pings, runtime } = await startMonitor()
  tickHere(runtime)
  await expect.poll(() => pings).toHaveLength(1)
})

test('nothing is pinged before a sweep, after the sweeps have stopped, or while a page is overdue', async () => {
  const { pings, ping } = await startMonitor()
  await ping()
  await recordSweep(desk.db.client)
  await arm(desk, 1, await desk.fromNow(5 * MINUTE))
  await desk.clock.stopAt(START, 4 * MINUTE)
  await ping()
  await desk.clock.stopAt(START, 8 * MINUTE)
  await recordSweep(desk.db.client)
  await ping()
  expect(pings).toEqual([])
})

test('a monitor that fails shows on the status page, without its address', async () => {
  const { runtime } = await startMonitor(404)
  await sweepDue(runtime)
  expect((await getWarningStatus({ ...desk.admin, ...runtime })).heartbeat).toEqual({
    configured: true,
    triedAt: START,
    error: 'The monitor answered with status 404.',
  })
})
