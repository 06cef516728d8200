import { z } from 'zod'
import type { Principal } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { parse } from '@/lib/platform/parse'
import type { Runtime } from '@/lib/platform/runtime'
import { readInput } from './rest/read-input'

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'

export const CSV = z.custom<Response>()
export const ZIP = z.custom<Response>()
export const TEXT = z.custom<Response>()

/** The answers of the calls that give a file, with its media type. */
export const DOWNLOADS = new Map<z.ZodType, string>([
  [CSV, 'text/csv'],
  [ZIP, 'application/zip'],
  [TEXT, 'text/plain'],
])

export interface Description<Schema extends z.ZodType = z.ZodType, Answer extends z.ZodType = z.ZodType> {
  /** Its `operationId` in the OpenAPI document. Generated clients are named after it, so it never changes. */
  name: string
  method: Method
  /** Below `/api/v1`. Each `{name}` but `{ws}` is a field of the schema, and a `[name]` folder in app/api/v1. */
  path: string
  summary: string
  /** Of a success. 200 unless given. */
  status?: 201
  /** The ids in the path, together with the query of a GET or the body of any other method. */
  schema: Schema
  answer: Answer
  /** Whether a pipeline's OIDC token may make this call. */
  admitsCi?: true
  /** Whether it takes `multipart/form-data`, and not JSON. */
  takesForm?: true
}

type Answering<Answer extends z.ZodType> = NoInfer<z.output<Answer> | Promise<z.output<Answer>>>

export interface Call {
  runtime: Runtime
  principal: Principal
  request: Request
  params: Record<string, string>
}

/** One call of the management API. */
export interface Endpoint extends Description {
  run: (call: Call) => Promise<unknown>
}

export function siteEndpoint<Schema extends z.ZodType, Answer extends z.ZodType>({
  operation,
  ...description
}: Description<Schema, Answer> & {
  operation: (runtime: Runtime, principal: Principal, input: z.output<Schema>) => Answering<Answer>
}): Endpoint {
  const schema = inputSchemaOf(description)
  return {
    ...description,
    run: async ({ runtime, principal, request, params }) =>
      operation(runtime, principal, parse(schema, await readInput(request, params))),
  }
}

/** An endpoint whose `path` is given from `/workspaces/{ws}` on. */
export function workspaceEndpoint<Schema extends z.ZodType, Answer extends z.ZodType>({
  operation,
  ...description
}: Description<Schema, Answer> & {
  operation: (ctx: Context, input: z.output<Schema>) => Answering<Answer>
}): Endpoint {
  const schema = inputSchemaOf(description)
  return {
    ...description,
    path: `/workspaces/{ws}${description.path}`,
    run: async ({ runtime, principal, request, params: { ws = '', ...ids } }) => {
      const ctx = await enterWorkspace(runtime, principal, ws)
      return operation(ctx, parse(schema, await readInput(request, ids)))
    },
  }
}

/** A query may hold parameters that are not meant for the call, such as one that a client adds to defeat caches. */
function inputSchemaOf<Schema extends z.ZodType>({ method, schema }: Description<Schema>): Schema {
  return method === 'GET' && schema instanceof z.ZodObject ? (schema.strip() as z.ZodType as Schema) : schema
}
