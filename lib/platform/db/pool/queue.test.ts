import { setImmediate } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { forCaller } from './caller'
import { ConnectionQueue } from './queue'

test('any number of queries may wait for one caller with no warning, and all are dropped when it goes', async () => {
  const warnings: string[] = []
  const note = ({ name }: Error) => warnings.push(name)
  process.on('warning', note)
  onTestFinished(() => void process.off('warning', note))

  const [queue, quota, gone] = [new ConnectionQueue(), { size: 0 }, new AbortController()]
  const waits = forCaller(gone.signal, () => Array.from({ length: 20 }, () => queue.wait(quota, (wait) => wait)))
  await setImmediate()
  gone.abort()

  expect((await Promise.allSettled(waits)).filter(({ status }) => status === 'rejected')).toHaveLength(20)
  expect(warnings).not.toContain('MaxListenersExceededWarning')
})
