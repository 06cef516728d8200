import { z } from 'zod'
import type { Runtime } from '@/lib/platform/runtime'
import type { Principal } from './actor'
import type { Context } from './context'

/** The outputs of the operations that answer with a file. */
export const CSV = z.custom<Response>()
export const ZIP = z.custom<Response>()

const NO_INPUT = z.strictObject({})

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'

/** How the REST API offers an operation. */
export interface Route {
  method: Method
  /** Below `/api/v1/workspaces/{ws}`, or below `/api/v1` for a site operation. Each `{name}` is a field of the input. */
  path: string
  summary: string
  /** What a caller must know beyond the summary and the fields, as sentences. */
  description?: string
  /** Of a success. 200 unless given. */
  status?: 201
  /** What REST takes, where that is not the operation's own input. */
  input?: z.ZodType
  /** Whether a pipeline's OIDC token may make this call. */
  admitsCi?: true
  /** Reads and checks the input of a call that takes `multipart/form-data`, and not JSON. */
  readForm?: (ctx: Context, request: Request, ids: Record<string, string>) => Promise<unknown>
}

/** Screens read a query through TanStack Query, and run an action as a server action. */
export type DeskUse = 'query' | 'action'

interface Declaration<Input, Output, Desk> {
  input: Input
  /** A route needs one. REST gives an array a page at a time, and passes on a `Response`, which can stream. */
  output?: Output
  http?: Route
  desk?: Desk
  /** Whether it changes the workspace or its collections, which screens get from the layout and not from a query. */
  changesWorkspace?: true
  /** Transports run it in the pool of threads, in this lane. Any operation goes there if its input is large. */
  heavy?: 'import' | 'export' | 'table'
}

type InWorkspace<Input, Output> = (ctx: Context, input: Input) => Output | Promise<Output>
type OnSite<Input, Output> = (runtime: Runtime, principal: Principal, input: Input) => Output | Promise<Output>

/** Any operation, as a transport sees it. */
export type Operation = Declaration<z.ZodType, z.ZodType, DeskUse | undefined> &
  (({ scope: 'workspace' } & InWorkspace<never, unknown>) | ({ scope: 'site' } & OnSite<never, unknown>))

/**
 * Declares something that can be done in a workspace. The result is `run` itself, which other code calls with input
 * that is already valid, and which checks its own actor. Transports parse `input` first.
 */
export function operation<
  Run extends InWorkspace<z.output<Input>, z.output<Output> | Response>,
  Input extends z.ZodType = typeof NO_INPUT,
  Output extends z.ZodType = z.ZodUnknown,
  Desk extends DeskUse | undefined = undefined,
>({
  run,
  ...declaration
}: Partial<Declaration<Input, Output, Desk>> & { run: Run }): Run &
  Declaration<Input, Output, Desk> & { scope: 'workspace' } {
  return Object.assign(run, { scope: 'workspace', input: NO_INPUT } as const, declaration)
}

/** Declares an operation that belongs to no one workspace, such as listing them. */
export function siteOperation<
  Run extends OnSite<z.output<Input>, z.output<Output>>,
  Input extends z.ZodType = typeof NO_INPUT,
  Output extends z.ZodType = z.ZodUnknown,
  Desk extends DeskUse | undefined = undefined,
>({
  run,
  ...declaration
}: Partial<Declaration<Input, Output, Desk>> & { run: Run }): Run &
  Declaration<Input, Output, Desk> & { scope: 'site' } {
  return Object.assign(run, { scope: 'site', input: NO_INPUT } as const, declaration)
}
