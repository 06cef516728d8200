import { getPriority } from 'node:os'
import { isMainThread, threadId } from 'node:worker_threads'
import { Refusal } from '@/lib/platform/refusal'
import { serveTasks } from '@/lib/platform/threads/serve-tasks'
import { task, type Lane, type Task } from '@/lib/platform/threads/task'

export const whereAmI = task({ name: 'whereAmI', lane: 'render', run: () => ({ threadId, priority: getPriority() }) })

/** Keeps its thread busy until the number is changed. */
export const block = (lane: Lane): Task<Int32Array, string> =>
  task({ name: 'block', lane, run: (gate) => Atomics.wait(gate, 0, 0) })

export const fail = task({
  name: 'fail',
  lane: 'render',
  run(how: 'refuse' | 'throw' | 'exit' | 'uncaught'): Promise<never> {
    if (how === 'refuse') throw new Refusal('CONFLICT', 'path: It is taken.', { outOfTurn: true })
    if (how === 'throw') throw new Error('a secret')
    if (how === 'exit') process.exit(3)
    return new Promise(() => setImmediate(() => JSON.parse('{') as never))
  },
})

/** A test imports this file for its tasks, and must keep its own priority. */
export default isMainThread ? undefined : serveTasks(() => [whereAmI, block('render'), fail])
