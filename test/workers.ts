import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished } from 'vitest'
import { sweep } from '@/cron/sweep'
import type { Runtime } from '@/lib/platform/runtime'
import type { Desk } from './desk'
import { history } from './sweep'

/** Runs the ticker in a process of its own, which is killed when the test ends. `config` is the config module's text. */
export function startWorker(url: string, { env = {}, config = 'export default {}' } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'presstime-worker-'))
  const configPath = join(folder, 'config.mjs')
  writeFileSync(configPath, config)
  const child = fork(join(import.meta.dirname, 'worker-process.ts'), {
    execArgv: ['--import', 'tsx'],
    env: { ...process.env, DATABASE_URL: url, PRESSTIME_CONFIG: configPath, PRESSTIME_LOG_LEVEL: 'info', ...env },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  })
  const events: { msg: string }[] = []
  createInterface(child.stdout!).on('line', (line) => events.push(JSON.parse(line)))
  const ended = once(child, 'close').then(([code]) => code)
  const signal = (name: NodeJS.Signals) => void child.kill(name)
  const kill = () => (signal('SIGKILL'), ended)
  onTestFinished(() => kill().then(() => rmSync(folder, { recursive: true })))

  const messages = () => events.map(({ msg }) => msg)
  return { ended, signal, kill, messages, logged: (message: string) => expect.poll(messages).toContain(message) }
}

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
export async function watch(desk: Desk) {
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
