/** The kinds of heavy work. Each has its own queue and threads, so that a long task never holds up a shorter kind. */
export type Lane = 'render' | 'edit' | 'transfer'

/** Work that can leave the request thread. Its input and its output must survive `structuredClone`. */
export interface Task<Input, Output> {
  /** A thread finds the task by this name, in lib/api/thread-program.ts. */
  name: string
  lane: Lane
  run: (input: Input) => Output | Promise<Output>
}

export function task<Input, Output>(definition: Task<Input, Output>): Task<Input, Output> {
  return definition
}
