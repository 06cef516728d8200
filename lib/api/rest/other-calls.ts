import { z } from 'zod'
import { pageSchema } from '@/lib/platform/paging'
import { schedulerHealthSchema } from '@/lib/publishing/deployments/scheduler-health'
import { listPagesSchema } from '@/lib/reading/site/list-pages'
import { localeQuerySchema } from '@/lib/reading/site/locales'
import { publicPageSchema } from '@/lib/reading/site/read-pages'
import type { Description } from './endpoints'

/** A call that has a handler of its own, outside the management API. Its `path` is given whole. */
export interface OtherCall extends Description {
  /** The security scheme that it needs. */
  guard: 'token' | 'cronSecret' | 'metricsSecret' | null
}

/** The output of a call that answers with plain text. */
export const TEXT = z.custom<Response>()

const nothing = z.object({})
const anyObject = z.record(z.string(), z.unknown())
const collection = z.string().describe("The collection's path")

const publicGet = { method: 'GET', guard: null, input: nothing } as const

const sweep = {
  path: '/api/cron/sweep',
  guard: 'cronSecret',
  input: nothing,
  output: z.object({ published: z.int(), failed: z.int() }),
} as const

export const OTHER_CALL_GROUPS: Record<string, OtherCall[]> = {
  'Live content': [
    {
      ...publicGet,
      name: 'listLivePages',
      path: '/api/v1/content/{ws}/{collection}',
      summary: 'List live pages, newest first',
      input: listPagesSchema.extend({ collection }),
      output: pageSchema(publicPageSchema),
    },
    {
      ...publicGet,
      name: 'getLivePage',
      path: '/api/v1/content/{ws}/{collection}/{path}',
      summary: 'Get a live page',
      input: localeQuerySchema.extend({ collection, path: z.string().describe('It may hold slashes') }),
      output: publicPageSchema,
    },
  ],
  'The server': [
    {
      ...publicGet,
      name: 'getHealth',
      path: '/api/health',
      summary: 'Check that the app and its database are ready. It answers 503 if not',
      output: z.object({ ok: z.boolean(), reason: z.string().optional() }),
    },
    {
      ...publicGet,
      name: 'getSchedulerHealth',
      path: '/api/health/scheduler',
      summary: 'Check that pages go out on time. It answers 503 if not',
      output: schedulerHealthSchema,
    },
    {
      name: 'getMetrics',
      method: 'GET',
      path: '/api/metrics',
      summary: "Get the metrics, in Prometheus's text format",
      guard: 'metricsSecret',
      input: nothing,
      output: TEXT,
    },
    { ...sweep, name: 'sweep', method: 'POST', summary: 'Publish what is due, and stay for the coming slots' },
    { ...sweep, name: 'sweepByGet', method: 'GET', summary: 'The same, as Vercel Cron calls it' },
    {
      name: 'callMcp',
      method: 'POST',
      path: '/api/v1/workspaces/{ws}/mcp',
      summary: 'Send a JSON-RPC message to the MCP server, over streamable HTTP',
      guard: 'token',
      input: z.looseObject({ jsonrpc: z.literal('2.0'), method: z.string() }),
      output: anyObject,
    },
    {
      ...publicGet,
      name: 'getOpenApi',
      path: '/api/v1/openapi.json',
      summary: 'Get this description, as OpenAPI 3.1',
      output: anyObject,
    },
  ],
}
