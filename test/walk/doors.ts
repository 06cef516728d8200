/// <reference types="vite/client" />
import { readFileSync } from 'node:fs'
import { NextRequest } from 'next/server'
import { call } from '../api'
import { exampleOf } from './rule'
import type { Stage } from './stage'

/** `failed` is neither a success nor a refusal of the caller, and so a fault in the product or in the walk's input. */
export interface Answer {
  outcome: 'let in' | 'refused' | 'failed'
  text: string
}

type Exports = Record<string, (...args: unknown[]) => Promise<unknown>>

const routes = import.meta.glob<Exports>('/app/**/route.{ts,tsx,js}', { eager: true })
const pages = import.meta.glob<Exports>('/app/*/w/**/page.tsx', { eager: true })
const sources = import.meta.glob<Exports>(['/{app,components,lib}/**/*.{ts,tsx}', '!**/*.test.*', '!**/generated/**'])

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']

/** Every route handler, as its method and its folder. */
export const HANDLERS = new Map(
  Object.entries(routes).flatMap(([file, exported]) =>
    METHODS.filter((method) => method in exported).map(
      (method) => [`${method} ${file.replace(/^\/app|\/route\.\w+$/g, '')}`, exported[method]!] as const,
    ),
  ),
)

export const PAGES = new Map(Object.entries(pages).map(([file, exported]) => [file, exported.default!]))

const actionFiles = Object.entries(sources).filter(([file]) =>
  /^\s*'use server'/m.test(readFileSync(`.${file}`, 'utf8')),
)

/** Every export of a file that says 'use server'. */
export const ACTIONS = (await Promise.all(actionFiles.map(([, load]) => load()))).flatMap((each) =>
  Object.entries(each),
)

/** A bulk call's fingerprint covers what its caller may publish, so one who may not finds it stale. */
const REFUSALS = ['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND', 'STALE_VERSION']

const byCode = (code: string | undefined, text: string): Answer => ({
  outcome: code === undefined ? 'let in' : REFUSALS.includes(code) ? 'refused' : 'failed',
  text,
})

const byStatus = (status: number, text: string): Answer => ({
  outcome: status < 300 ? 'let in' : [401, 403, 404].includes(status) ? 'refused' : 'failed',
  text,
})

const asksToSignIn = (address: string): boolean => /\/(login|join)\b/.test(address)

/** Next.js throws to redirect, and to answer 404. */
function byThrow(error: unknown): Answer {
  const { digest = '' } = error as { digest?: string }
  if (!digest.startsWith('NEXT_')) throw error
  return { outcome: digest.endsWith(';404') || asksToSignIn(digest) ? 'refused' : 'let in', text: digest }
}

export async function readyApi(route: string, stage: Stage): Promise<() => Promise<Answer>> {
  const { body, query } = await exampleOf(route, stage, stage.caller.tokenCtx)
  return async () => {
    const response = await call(route, { token: stage.caller.token, params: stage.params, body, query })
    return byStatus(response.status, JSON.stringify(response.body))
  }
}

export async function callAction(name: string, ...args: unknown[]): Promise<Answer> {
  const [, action] = ACTIONS.find(([each]) => each === name)!
  try {
    const result = (await action(...args)) as { data?: unknown; error?: { code: string } }
    if (!(result.data instanceof ReadableStream)) return byCode(result.error?.code, JSON.stringify(result))
    const events: { error?: { code: string } }[] = []
    await result.data.pipeTo(new WritableStream({ write: (event) => void events.push(event) }))
    return byCode(events.at(-1)?.error?.code, JSON.stringify(events))
  } catch (error) {
    return name === 'signOutAction' ? { ...byThrow(error), outcome: 'let in' } : byThrow(error)
  }
}

export async function callRoute(route: string, stage: Stage, params: unknown, query = '', body?: object) {
  const { token } = stage.caller
  const request = new NextRequest(`http://localhost/?${query}`, {
    method: route.split(' ')[0],
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': 'application/json', accept: 'application/json, text/event-stream' }),
    },
    body: body && JSON.stringify(body),
  })
  const context = { params: Promise.resolve({ ...stage.params, ...Object(params) }) }
  try {
    const response = (await HANDLERS.get(route)!(request, context)) as Response
    return byStatus(asksToSignIn(response.headers.get('location') ?? '') ? 401 : response.status, await response.text())
  } catch (error) {
    return byThrow(error)
  }
}

export const DESK_ROUTE = 'GET /api/desk/[ws]/[query]'
export const MCP_ROUTE = 'POST /api/v1/workspaces/[ws]/mcp'

export function callQuery(query: string, stage: Stage, input: unknown): Promise<Answer> {
  return callRoute(DESK_ROUTE, stage, { query }, String(new URLSearchParams({ input: JSON.stringify(input) })))
}

async function callMcp(stage: Stage, method: string, params: object) {
  const answer = await callRoute(MCP_ROUTE, stage, {}, '', { jsonrpc: '2.0', id: 1, method, params })
  return { answer, result: JSON.parse(/\{.*\}/.exec(answer.text)![0]).result }
}

export async function listTools(stage: Stage): Promise<string[]> {
  return (await callMcp(stage, 'tools/list', {})).result.tools.map(({ name }: { name: string }) => name)
}

export async function callTool(name: string, stage: Stage, input: unknown): Promise<Answer> {
  const { answer, result } = await callMcp(stage, 'tools/call', { name, arguments: input })
  if (answer.outcome !== 'let in') return answer
  return byCode(result.isError ? JSON.parse(result.content[0].text).error.code : undefined, answer.text)
}

export function openPage(file: string, { params }: Stage): Promise<Answer> {
  const id = file.includes('/webhooks/') ? params.webhookId : params.documentId
  const props = { params: Promise.resolve({ ws: params.ws, id }), searchParams: Promise.resolve({}) }
  const render = async (): Promise<Answer> => ({
    outcome: 'let in',
    text: JSON.stringify(await PAGES.get(file)!(props)),
  })
  return render().catch(byThrow)
}
