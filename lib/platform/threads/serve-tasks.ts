import { getPriority, setPriority } from 'node:os'
import { hostAt } from './host'
import { outcomeOf, type Outcome, type TaskMessage } from './protocol'
import type { Task } from './task'

type AnyTask = Task<never, unknown, never>

/** When the cores are all busy, a thread gets about a third of the share of the request thread or the database. */
const NICENESS = 5

/**
 * Makes the function that a thread's program exports. The groups of tasks are loaded in order until the name is found,
 * so a thread pays only for the code that it runs.
 */
export function serveTasks(
  ...groups: (() => AnyTask[] | Promise<AnyTask[]>)[]
): (message: TaskMessage) => Promise<Outcome> {
  // Only Linux gives each thread a priority of its own. Elsewhere this would slow the whole process.
  if (process.platform === 'linux') lowerPriority()
  return ({ name, input, port }) =>
    outcomeOf(async () => {
      for (const load of groups) {
        const task = (await load()).find((each) => each.name === name)
        if (task) return task.run(input as never, (port && hostAt(port)) as never)
      }
      throw new Error(`The threads' program has no task named ${name}.`)
    })
}

function lowerPriority(): void {
  try {
    setPriority(Math.min(getPriority() + NICENESS, 19))
  } catch {
    // A sandbox may forbid the call, and the thread is of use without it.
  }
}
