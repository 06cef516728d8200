import type { Principal } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import type { Operation } from '@/lib/identity/access/operation'
import { callerLeaving } from '@/lib/platform/db/pool/caller'
import { LIMITS } from '@/lib/platform/limits'
import type { Runtime } from '@/lib/platform/runtime'
import { heavyCall, runHeavyCall, type HeavyCall } from '@/lib/platform/threads/heavy-call'

/** Someone who has proved who they are and, unless the call is about the site, has entered a workspace. */
export type Caller = Context | (Runtime & { principal: Principal; workspace?: undefined })

/** The part of a transport's work that follows authentication, and that leaves the request thread if it is heavy. */
export interface Call<Input, Output> {
  run: (caller: Caller, input: Input) => Promise<Output>
  task: HeavyCall<{ principal: Principal; slug: string | undefined; input: Input }, Output>
}

export function defineCall<Input, Output>(name: string, run: Call<Input, Output>['run']): Call<Input, Output> {
  // The workspace is entered again, since the caller's role may have changed while the call waited.
  const task: Call<Input, Output>['task'] = heavyCall(name, async (runtime, { principal, slug, input }) =>
    run(slug ? await enterWorkspace(runtime, principal, slug) : { ...runtime, principal }, input),
  )
  return { run, task }
}

/** Runs a call in the pool if its operation is declared heavy or its input is large, and otherwise at once. */
export function runCall<Input, Output>(
  { run, task }: Call<Input, Output>,
  caller: Caller,
  input: Input,
  { heavy, gone = callerLeaving() }: Pick<Operation, 'heavy'> & { gone?: AbortSignal },
): Promise<Output> {
  const transferList: ArrayBuffer[] = []
  const bytes = sizeOf(input, transferList)
  const { principal, workspace, settings, config, db, wakeSweep } = caller
  if (!principal || !(heavy || bytes > LIMITS.lightInputBytes)) return run(caller, input)
  const turn = {
    lane: heavy ?? 'edit',
    workspaceId: workspace?.id ?? principal.actor.userId,
    gone,
    bytes,
    transferList,
  } as const
  return runHeavyCall(task, { settings, config, db, wakeSweep }, { principal, slug: workspace?.slug, input }, turn)
}

/** Runs an operation whose input is valid. */
export async function runOperation(caller: Caller, operation: Operation, input: unknown): Promise<unknown> {
  if (operation.scope === 'workspace' && caller.workspace) return await operation(caller, input as never)
  if (operation.scope === 'site' && caller.principal) return await operation(caller, caller.principal, input as never)
  throw new Error(`This caller cannot run an operation on the ${operation.scope}.`)
}

/** Adds up the text and bytes in a value, and collects the large buffers, which can move to a thread without a copy. */
function sizeOf(value: unknown, buffers: ArrayBuffer[]): number {
  if (typeof value === 'string') return value.length
  if (value instanceof Uint8Array) {
    const { buffer, length } = value as Uint8Array<ArrayBuffer>
    if (length > LIMITS.lightInputBytes && length === buffer.byteLength) buffers.push(buffer)
    return length
  }
  if (typeof value !== 'object' || !value) return 1
  return Object.values(value).reduce((sum: number, inner) => sum + sizeOf(inner, buffers), 1)
}
