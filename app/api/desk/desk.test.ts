import { NextRequest } from 'next/server'
import { expect, test } from 'vitest'
import { OPERATIONS } from '@/lib/api/operations'
import { CONTENT, useFixture } from '@/test/operations/fixture'
import { signInAs } from '@/test/session'
import { GET } from './[ws]/[query]/route'

const fixture = useFixture()

async function ask(query: string, input: string, headers = {}) {
  const request = new NextRequest(`http://localhost/?${new URLSearchParams({ input })}`, { headers })
  const response = await GET(request, { params: Promise.resolve({ ws: fixture.desk.slug, query }) })
  return { status: response.status, text: await response.text() }
}

test('a query is answered for whoever is signed in, if they are a member and its input is valid', async () => {
  const { desk, callers, ids } = fixture
  const input = JSON.stringify({ documentId: ids.documentId })
  for (const [member, given, status] of [
    [null, input, 401],
    [callers.outsider.inSession, input, 404],
    [desk.writer, input, 403],
    [desk.editor, '{"documentId": 7}', 422],
    [desk.editor, '{"documentId', 422],
  ] as const) {
    signInAs(member)
    const answer = await ask('browseAudit', given, { authorization: `Bearer ${callers.Admin.token}` })
    expect(answer).toEqual({ status, text: expect.not.stringMatching(CONTENT) })
  }
  expect(await ask('browseAudit', input)).toEqual({ status: 200, text: expect.stringMatching(CONTENT) })
})

test('only an operation that is declared as a query can be asked as one', async () => {
  signInAs(fixture.desk.admin)
  const others = [...OPERATIONS].filter(([, { desk }]) => desk !== 'query').map(([name]) => name)
  for (const name of [...others, 'constructor']) expect((await ask(name, '{}')).status, name).toBe(404)
})
