import { getPriority } from 'node:os'
import { describe, expect, test } from 'vitest'
import { failureOf } from '@/lib/platform/failure'
import { block, fail, whereAmI } from '@/test/thread-program'
import { useThreads } from '@/test/threads'
import { runTask, runTaskIfLong } from './pool'

test('without a program, a task runs in place', async () => {
  expect((await runTask(whereAmI, 'a', undefined)).threadId).toBe(0)
})

describe('with threads', () => {
  useThreads('test/thread-program.ts')

  function closeGate() {
    const gate = new Int32Array(new SharedArrayBuffer(4))
    return { gate, open: () => (Atomics.store(gate, 0, 1), Atomics.notify(gate, 0)) }
  }

  test('only a long text goes to a thread, which on Linux has a lower priority than requests', async () => {
    const own = getPriority()
    expect((await runTaskIfLong(whereAmI, 'a', undefined, 2_000)).threadId).toBe(0)
    const { threadId, priority } = await runTaskIfLong(whereAmI, 'a', undefined, 100_000)
    expect(threadId).toBeGreaterThan(0)
    expect([priority, getPriority()]).toEqual([process.platform === 'linux' ? Math.min(own + 5, 19) : own, own])
  })

  test("an import holds up neither another workspace's render nor its own", async () => {
    const { gate, open } = closeGate()
    const held = runTask(block('import'), 'a', gate)
    for (const workspace of ['a', 'b']) await expect(runTask(whereAmI, workspace, undefined)).resolves.toBeDefined()
    open()
    await held
  })

  test('a refusal arrives whole, and any other error as the id of its entry in the log', async () => {
    await expect(runTask(fail, 'a', 'refuse')).rejects.toMatchObject({
      name: 'Refusal',
      code: 'CONFLICT',
      sentence: 'It is taken.',
      details: { field: 'path', outOfTurn: true },
    })
    const failure = await runTask(fail, 'a', 'throw').catch(failureOf)
    expect(failure).toEqual({ code: 'INTERNAL', message: expect.stringContaining('Its log has the details') })
  })

  test.each(['exit', 'uncaught'] as const)('a thread that ends by %s fails its task alone', async (how) => {
    const { gate, open } = closeGate()
    const other = runTask(block('render'), 'b', gate)
    const [crashed, next] = [runTask(fail, 'a', how).catch(failureOf), runTask(whereAmI, 'a', undefined)]
    expect(await crashed).toMatchObject({ code: 'INTERNAL' })
    expect((await next).threadId).toBeGreaterThan(0)
    open()
    await expect(other).resolves.toMatch(/ok|not-equal/)
  })
})
