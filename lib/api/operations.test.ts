import { describe, expect, test } from 'vitest'
import { enterWorkspace } from '@/lib/identity/access/context'
import type { Operation } from '@/lib/identity/access/operation'
import { failureOf } from '@/lib/platform/failure'
import { call } from '@/test/api'
import { disagreements } from '@/test/openapi'
import { asCall } from '@/test/operations/as-call'
import type { Example, Input } from '@/test/operations/example'
import { examplesOn, prepareInput } from '@/test/operations/examples'
import { CONTENT, rolesBelow, useFixture, type Caller, type Role } from '@/test/operations/fixture'
import { linesOf } from './client/lines'
import { runDeskOperation } from './desk'
import { OPERATIONS } from './operations'
import { ENDPOINTS, type Endpoint } from './rest/endpoints'
import { describeApi } from './rest/openapi'

const fixture = useFixture()
const api = describeApi('http://localhost')

/** A refusal's body is `{ error }`, as in REST. */
type Send = (caller: Caller, input: Input, ws?: string) => Promise<{ body: unknown; status?: number }>

/** Every exchange, refusals included, must also be as the OpenAPI document says. */
async function sendByToken(endpoint: Endpoint, token: string, input: Input, ws = fixture.desk.slug) {
  const { method, path } = endpoint
  const request = asCall(endpoint, ws, input)
  const response = await call(`${method} ${path}`, { token, ...request })
  expect(disagreements(api, `${method} /api/v1${path}`, { request: request.body, ...response })).toEqual([])
  expect(response.headers.get('cache-control')).toBe('no-store')
  expect(JSON.stringify(response.body)).not.toContain('userId')
  return response
}

/** Gives a stream's last event as the body. */
async function sendInSession(operation: Operation, { inSession }: Caller, input: Input, ws?: string) {
  try {
    const ctx = await enterWorkspace(inSession, inSession.principal!, ws ?? inSession.workspace.slug)
    let body = (await runDeskOperation(ctx, operation, input)) ?? null
    if (body instanceof ReadableStream) for await (const line of linesOf(body)) body = JSON.parse(line)
    return { body }
  } catch (error) {
    return { body: { error: failureOf(error) } }
  }
}

async function expectNoChange(work: () => Promise<void>, ids?: string[]) {
  const before = await fixture.snapshot.digest(ids)
  await work()
  expect(await fixture.snapshot.digest(ids), 'no row changes').toEqual(before)
}

/** Nobody below an Editor learns of the slot, whether or not they are admitted. */
async function expectAdmitsOnly(operation: Operation, example: Example, send: Send, as: 'byToken' | 'inSession') {
  const { who, refusal = 'FORBIDDEN' } = example
  const { callers, slot } = fixture
  let input = await prepareInput(example, callers[who][as])

  // Keeping an outsider out of a workspace is each transport's job.
  const refused = rolesBelow(who).filter((role) => role !== 'outsider' || operation.scope === 'site')
  if (refused.length > 0) {
    await expectNoChange(async () => {
      for (const role of refused) {
        const { body } = await send(callers[role], input)
        const text = JSON.stringify(body)
        if (typeof refusal === 'string') expect(body, role).toMatchObject({ error: { code: refusal } })
        else expect({ body }, role).toMatchObject({ body: refusal })
        expect(text, role).not.toContain(slot)
      }
    })
  }

  for (const role of who === 'Viewer' ? (['Viewer', 'Writer'] satisfies Role[]) : [who]) {
    if (role !== who) input = await fixture.snapshot.restore().then(() => prepareInput(example, callers[role][as]))
    const { body } = await send(callers[role], input)
    expect(Object(body).error?.code, `${role}: ${JSON.stringify(body).slice(0, 200)}`).toBeUndefined()
    if (rolesBelow('Editor').includes(role)) expect(JSON.stringify(body), role).not.toContain(slot)
    if (role === 'outsider') expect(JSON.stringify(body)).not.toContain(fixture.desk.slug)
  }
}

test('every operation has an example in test/operations', () => {
  expect(Object.keys(examplesOn(fixture)).sort()).toEqual([...OPERATIONS.keys()].sort())
})

describe.each([...OPERATIONS])('%s', (name, operation) => {
  const endpoint = ENDPOINTS.find((each) => each.name === name)
  const exampleOf = () => examplesOn(fixture)[name]!
  const inSession: Send = (caller, input, ws) => sendInSession(operation, caller, input, ws)
  const send: Send = endpoint ? ({ token }, input, ws) => sendByToken(endpoint, token, input, ws) : inSession
  const as = endpoint ? 'byToken' : 'inSession'

  test('answers as promised, and takes no field that it does not know', async () => {
    const [example, caller] = [exampleOf(), fixture.callers['site administrator']]
    const input = await prepareInput(example, caller[as])
    if (operation.desk === 'action') {
      expect(operation.input.safeParse({ ...input, force: true }).error?.issues).toContainEqual(
        expect.objectContaining({ code: 'unrecognized_keys', keys: ['force'] }),
      )
    }
    const answer = await send(caller, input)
    expect(answer).toMatchObject({ body: example.answer, ...(endpoint && { status: example.status ?? 200 }) })
    expect(JSON.stringify(answer.body)).not.toMatch(/secretHash|passwordHash/)
  })

  test('admits its least role, and none below it', async () => {
    const example = exampleOf()
    if (endpoint) {
      const forAdmins = example.who === 'Admin' || example.who === 'site administrator'
      const { otherCollection = forAdmins ? 403 : 404 } = example
      const input = await prepareInput(example, fixture.callers['site administrator'].byToken)
      await expectNoChange(async () =>
        expect(await sendByToken(endpoint, fixture.otherCollectionToken, input), 'another collection').toMatchObject(
          typeof otherCollection === 'number' ? { status: otherCollection } : { status: 200, body: otherCollection },
        ),
      )
      if (example.prepare) await fixture.snapshot.restore()
    }
    await expectAdmitsOnly(operation, example, send, as)
    if (!example.inSession) return
    await fixture.snapshot.restore()
    await expectAdmitsOnly(operation, { ...example, ...example.inSession }, inSession, 'inSession')
  })

  if (operation.scope === 'workspace') {
    test('reaches no row through another workspace', async () => {
      const { callers, ids, otherSlug } = fixture
      const input = await prepareInput(exampleOf(), callers['site administrator'][as])
      // The site administrator may touch the row that an id names, so only the workspace can stand in the way.
      const namesRow = Object.keys(input).some((field) => field.endsWith('Id'))
      await expectNoChange(async () => {
        const { body } = await send(callers[namesRow ? 'site administrator' : 'outsider'], input, otherSlug)
        if (endpoint?.path.includes('Id}')) expect(body).toMatchObject({ error: { code: 'NOT_FOUND' } })
        expect(JSON.stringify(body)).not.toMatch(CONTENT)
      }, Object.values(ids))
    })
  }
})
