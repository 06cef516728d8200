/**
 * The kinds of heavy work. Each has its own queue and threads, so that a long task never holds up a shorter kind.
 * `save` is for what a transaction may be waiting for. It must not use the database, and nor must `render` or `compare`.
 */
export type Lane = 'render' | 'compare' | 'save' | 'edit' | 'import' | 'export' | 'table'

/** Work that can leave the request thread. Its input and its output must survive `structuredClone`. */
export interface Task<Input, Output, Host = unknown> {
  /** A thread finds the task by this name, in lib/api/thread-program.ts. */
  name: string
  lane: Lane
  /** It waits even in a full queue, because it may follow a change that has committed. */
  isNeverRefused?: true
  /** The longest text that `runTaskIfLong` works on in place, where that is not the usual. */
  shortCharacters?: number
  /** `host` has the functions that its caller gave, which run in the request thread. */
  run: (input: Input, host: Host) => Output | Promise<Output>
}

export function task<Input, Output, Host = unknown>(definition: Task<Input, Output, Host>): Task<Input, Output, Host> {
  return definition
}
