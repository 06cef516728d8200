/**
 * The kinds of heavy work. Each has its own queue and threads, so that a long task never holds up a shorter kind.
 * `render` and `compare` must not use the database, since a transaction may be waiting for them.
 */
export type Lane = 'render' | 'compare' | 'edit' | 'import' | 'export'

/** Work that can leave the request thread. Its input and its output must survive `structuredClone`. */
export interface Task<Input, Output, Host = unknown> {
  /** A thread finds the task by this name, in lib/api/thread-program.ts. */
  name: string
  lane: Lane
  /** It waits even in a full queue, because it may follow a change that has committed. */
  isNeverRefused?: true
  /** `host` has the functions that its caller gave, which run in the request thread. */
  run: (input: Input, host: Host) => Output | Promise<Output>
}

export function task<Input, Output, Host = unknown>(definition: Task<Input, Output, Host>): Task<Input, Output, Host> {
  return definition
}
