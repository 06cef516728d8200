import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { isCallerGone } from '@/lib/platform/db/pool/caller'
import { failureOf } from '@/lib/platform/failure'
import { FairQueue } from './fair-queue'

/** A task's name is its workspace's letter and a number. */
function openQueue(running: number, waitSeconds?: number) {
  const limits = { running, waiting: 3, waitingBytes: 100, fullQueues: 5 / 3, waitSeconds }
  const queue = new FairQueue({ ...limits, what: 'imports', retryAfterSeconds: 7 })
  const ends = new Map<string, (error?: Error) => void>()
  const add = (name: string, gone?: AbortSignal, bytes?: number) =>
    queue
      .run(name[0]!, () => new Promise((resolve, reject) => ends.set(name, (e) => (e ? reject(e) : resolve(name)))), {
        gone,
        bytes,
      })
      .catch((error: unknown) => error)
  const end = async (name: string, error?: Error) => (ends.get(name)!(error), setImmediate())
  return { add, end, started: () => [...ends.keys()].join(' ') }
}

test('workspaces take turns, whether a task ends or fails', async () => {
  const { add, end, started } = openQueue(1)
  for (const name of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) void add(name)
  await end('a1', new Error('failed'))
  for (const name of ['b1', 'c1', 'a2', 'b2']) await end(name)
  expect(started()).toBe('a1 b1 c1 a2 b2 a3')
})

test('no workspace takes a second place', async () => {
  const { add, end, started } = openQueue(2)
  for (const name of ['a1', 'a2', 'b1', 'b2']) void add(name)
  await end('b1')
  expect(started()).toBe('a1 b1 b2')
})

test('a full queue refuses with 503, but lets in a workspace that has nothing waiting', async () => {
  const { add, end, started } = openQueue(1)
  for (const name of ['a1', 'a2', 'a3', 'a4']) void add(name)
  const message = 'Too many imports are waiting, so this was not begun. Try again in a moment.'
  expect(failureOf(await add('a5'))).toEqual({ code: 'UNAVAILABLE', message, retryAfterSeconds: 7 })
  for (const name of ['b1', 'b2', 'c1']) void add(name)
  expect(failureOf(await add('b3')).code).toBe('UNAVAILABLE')
  for (const name of ['a1', 'b1']) await end(name)
  expect(started()).toBe('a1 b1 c1')
})

test('a task whose caller has gone is dropped, and frees its place in the queue', async () => {
  const { add, end, started } = openQueue(1)
  const gone = new AbortController()
  void add('a1')
  const dropped = ['a2', 'a3', 'a4'].map((name) => add(name, gone.signal))
  gone.abort()
  expect((await Promise.all([...dropped, add('b1', gone.signal)])).every(isCallerGone)).toBe(true)
  void add('a5')
  await end('a1')
  expect(started()).toBe('a1 a5')
})

test('a queue is also full by the size of what waits', async () => {
  const { add, end, started } = openQueue(1)
  for (const name of ['a1', 'a2', 'b1']) void add(name, undefined, 70)
  expect(failureOf(await add('a3', undefined, 31)).code).toBe('UNAVAILABLE')
  expect(failureOf(await add('b2', undefined, 30)).code).toBe('UNAVAILABLE')
  void add('a4', undefined, 20)
  for (const name of ['a1', 'b1', 'a2']) await end(name)
  expect(started()).toBe('a1 b1 a2 a4')
})

test('a task that has waited for as long as it may is refused, and never runs', async () => {
  const { add, end, started } = openQueue(1, 0.01)
  void add('a1')
  expect(failureOf(await add('b1')).message).toMatch(/^Other imports are still under way/)
  await end('a1')
  expect(started()).toBe('a1')
})
