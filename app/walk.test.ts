import { beforeAll, describe, expect, test, vi } from 'vitest'
import { currentPrincipal } from '@/app/auth'
import { OPERATIONS } from '@/lib/api/operations'
import { ENDPOINTS } from '@/lib/api/rest/endpoints'
import { isUuid } from '@/lib/platform/schemas'
import { serve } from '@/test/api'
import type { Scene } from '@/test/api-examples'
import { useDatabase } from '@/test/database'
import { takeSnapshot, type Snapshot } from '@/test/snapshot'
import { ACTION_TABLE, FORM_TABLE } from '@/test/walk/action-table'
import { API_TABLE, type Who } from '@/test/walk/api-table'
import * as doors from '@/test/walk/doors'
import { QUERY_TABLE } from '@/test/walk/query-table'
import { ROUTE_TABLE } from '@/test/walk/route-table'
import type { Rule } from '@/test/walk/rule'
import { openStage, RANKS, type Caller, type Rank, type Stage } from '@/test/walk/stage'
import { TOOL_TABLE } from '@/test/walk/tool-table'

// The session cookie is next-auth's to read and write, and needs a request. Everything after it is real.
vi.mock('@/app/auth', () => ({
  currentPrincipal: vi.fn(),
  signIn: vi.fn(),
  signInAfterLink: vi.fn(),
  signOut: vi.fn(),
  beginSso: () => 'https://id.invalid/',
  handlers: { GET: () => new Response(), POST: () => new Response() },
}))
vi.mock('next/headers', () => ({ headers: () => new Headers(), cookies: () => new Map() }))
vi.mock('next/cache', () => ({ refresh: vi.fn() }))

const database = useDatabase({ oneConnection: true })
let scene: Scene
let callers: Caller[]
let snapshot: Snapshot
let untouched: unknown

beforeAll(async () => {
  ;({ scene, callers } = await openStage(database.db))
  snapshot = await takeSnapshot(database.db)
  untouched = await snapshot.digest()
})

function stageFor(caller: Caller): Stage {
  serve(scene.desk.runtime)
  vi.mocked(currentPrincipal).mockResolvedValue(caller.principal)
  return { ...scene, params: { ...scene.params }, caller }
}

const reaches = (rank: Rank, least: Rank): boolean => RANKS.indexOf(rank) >= RANKS.indexOf(least)

type Ready = (stage: Stage) => Promise<() => Promise<doors.Answer>>

/** The stranger gets past the entrance by naming their own workspace, and brings the scene's ids. */
async function walkFromHome(ready: Ready): Promise<void> {
  const stranger = callers.find(({ home }) => home)!
  const stage = stageFor(stranger)
  const knock = await ready(stage)
  stage.params.ws = stranger.home!
  const ids = [scene.desk.admin.workspace.id, ...Object.values(scene.params).filter(isUuid)]
  const before = await snapshot.digest(ids)
  const { text } = await knock()
  expect.soft(await snapshot.digest(ids), 'from home, the stranger changes no row of the scene').toEqual(before)
  expect.soft(text, 'from home, the stranger sees no content').not.toMatch(/Edited|Page 1|Copy due/)
  await snapshot.restore()
}

/** Makes one call as each rank, on the same rows. */
async function walk(who: Who, ready: Ready): Promise<void> {
  if (who !== 'nobody') await walkFromHome(ready)
  for (const caller of callers) {
    const { rank } = caller
    const knock = await ready(stageFor(caller))
    const entitled = who !== 'no one' && reaches(rank, who === 'publishers' ? 'Editor' : who)
    const before = entitled ? undefined : await snapshot.digest()
    const { outcome, text } = await knock()
    const after = await snapshot.digest()
    if (JSON.stringify(after) !== JSON.stringify(untouched)) await snapshot.restore()

    const answered = entitled || (who === 'publishers' && caller.ctx)
    expect.soft(outcome, `${rank}: ${text.slice(0, 200)}`).toBe(answered ? 'let in' : 'refused')
    if (!entitled) expect.soft(after, `${rank} changes no row`).toEqual(before)
    if (!reaches(rank, 'Editor')) expect.soft(text, `${rank} sees no slot`).not.toContain(scene.params.slot)
    if (!caller.ctx) expect.soft(text, `${rank} sees no draft`).not.toMatch(/Edited/)
    if (!caller.ctx && !entitled) expect.soft(text, `${rank} sees no content`).not.toMatch(/Page 1|The Daily|Copy due/)
  }
}

function walkTable(
  table: Record<string, Rule>,
  knock: (name: string, stage: Stage, input: unknown) => Promise<doors.Answer>,
) {
  test.each(Object.keys(table))('%s', (name) =>
    walk(table[name]!.who, async (stage) => {
      const input = await table[name]!.input(stage)
      return () => knock(name, stage, input)
    }),
  )
}

const sorted = (...lists: Iterable<string>[]): string[] => lists.flatMap((list) => [...list]).sort()

describe('the tables in test/walk name', () => {
  test('every server action', () => {
    expect(sorted(doors.ACTIONS.map(([name]) => name))).toEqual(sorted(['runAction'], Object.keys(FORM_TABLE)))
    expect(sorted([...OPERATIONS].flatMap(([name, { desk }]) => (desk === 'action' ? [name] : [])))).toEqual(
      sorted(Object.keys(ACTION_TABLE)),
    )
  })

  test('every route handler', () => {
    expect(sorted(doors.HANDLERS.keys())).toEqual(sorted(Object.keys(ROUTE_TABLE), [doors.DESK_ROUTE, doors.MCP_ROUTE]))
  })

  test('every method that the management API answers', () => {
    expect(sorted(API_TABLE.keys())).toEqual(sorted(ENDPOINTS.map(({ method, path }) => `${method} ${path}`)))
  })

  test('every desk query', () => {
    expect(sorted([...OPERATIONS].flatMap(([name, { desk }]) => (desk === 'query' ? [name] : [])))).toEqual(
      sorted(Object.keys(QUERY_TABLE)),
    )
  })

  test('every MCP tool', async () => {
    expect(sorted(await doors.listTools(stageFor(callers.at(-1)!)))).toEqual(sorted(Object.keys(TOOL_TABLE)))
  })
})

describe('only those entitled get through', () => {
  test.each([...API_TABLE])('%s', (route, who) => walk(who, (stage) => doors.readyApi(route, stage)))

  walkTable(ROUTE_TABLE, doors.callRoute)
  walkTable(QUERY_TABLE, doors.callQuery)
  walkTable(TOOL_TABLE, doors.callTool)
  walkTable(ACTION_TABLE, (name, { params }, input) => doors.callAction('runAction', params.ws, name, input))
  walkTable(FORM_TABLE, (name, _, fields) => {
    const form = new FormData()
    for (const [field, value] of Object.entries(Object(fields))) form.set(field, String(value))
    return doors.callAction(name, undefined, form)
  })
})

test.each(Object.keys(ACTION_TABLE))('%s refuses a field that it does not know', async (name) => {
  const { desk } = stageFor(callers.at(-1)!)
  expect((await doors.callAction('runAction', desk.slug, name, { force: true })).text).toContain('"VALIDATION"')
})

/** A page's data comes from the desk queries, which have their own rows. */
test.each([...doors.PAGES.keys()])('%s is closed to outsiders, and shows a Viewer no slot', async (file) => {
  for (const caller of callers.filter(({ rank }) => !reaches(rank, 'Writer'))) {
    const { outcome, text } = await doors.openPage(file, stageFor(caller))
    if (!caller.ctx) expect(outcome).toBe('refused')
    expect(text).not.toContain(scene.params.slot)
  }
})
