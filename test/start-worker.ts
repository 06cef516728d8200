import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { expect, onTestFinished } from 'vitest'
import { bundleOf } from './bundle'
import { SHORT_LIVED } from './launcher'

const program = await bundleOf('test/worker-process.ts')

/** Runs the ticker in a process of its own, which is killed when the test ends. `config` is the config module's text. */
export function startWorker(url: string, { env = {}, config = 'export default {}' } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'presstime-worker-'))
  const configPath = join(folder, 'config.mjs')
  writeFileSync(configPath, config)
  const child = fork(program, {
    execArgv: SHORT_LIVED,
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
