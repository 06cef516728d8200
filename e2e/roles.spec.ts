import { schedule, write } from '@/test/http/pages'
import type { Role } from '@/test/http/workspace'
import { expect, test } from './support/fixtures'
import { signIn } from './support/workspace'

const FOR_ADMINS = 'This section is for admins'

/** What a screen says in place of its content, and the roles that are told so. The navigation leaves it out for them. */
const CLOSED: Record<string, [string, Role[]]> = {
  queue: ['The queue is for those who may publish', ['Writer', 'Viewer']],
  inbox: ['Notices are for those who may publish', ['Writer']],
  audit: ['The audit log is closed to you', ['Writer', 'Viewer']],
  'settings/ci-trust': [FOR_ADMINS, ['Writer']],
  'settings/workspace': [FOR_ADMINS, ['Editor', 'Viewer']],
  'settings/collections': [FOR_ADMINS, ['Editor', 'Writer']],
  'settings/members': [FOR_ADMINS, ['Editor', 'Viewer']],
  'settings/roles': [FOR_ADMINS, ['Editor', 'Writer']],
  'settings/webhooks': [FOR_ADMINS, ['Editor']],
  'settings/status': [FOR_ADMINS, ['Editor', 'Viewer']],
  'settings/users': ['This section is for site administrators', ['Admin', 'Editor']],
}

test('a role is offered no screen that is closed to it, and is told why on going there', async ({
  htmlFor,
  request,
  workspace,
}) => {
  const linkTo = (screen: string) => `href="/w/${workspace.slug}/${screen}"`
  for (const role of ['Admin', 'Editor', 'Writer', 'Viewer'] as const) {
    const account = await htmlFor(role, 'settings/account')
    expect(account).toContain(`Your role here is “${role}”`)
    expect(account).toContain(linkTo('settings/tokens'))
    for (const [screen, [words, roles]] of Object.entries(CLOSED)) {
      if (!roles.includes(role)) continue
      expect(account, `${screen} for the ${role}`).not.toContain(linkTo(screen))
      expect(await htmlFor(role, screen), `${screen} for the ${role}`).toContain(words)
    }
  }

  // The Viewer is the last to have signed in.
  for (const query of ['listMembers', 'listRoles', 'listUsers']) {
    expect((await request.get(`/api/desk/${workspace.slug}/${query}`)).status(), query).toBe(403)
  }
  expect((await request.get(`/w/${workspace.slug}/audit/export`)).status()).toBe(403)
})

test('a Writer and a Viewer are sent nothing of what is scheduled', async ({ htmlFor, request, workspace }) => {
  const publishAt = new Date(Date.now() + 86_400_000).toISOString()
  await schedule(workspace, await write(workspace, ['Apples']), publishAt)
  expect(await htmlFor('Editor', 'deployments')).toMatch(/Scheduled for publishing.*Apples/)
  for (const role of ['Writer', 'Viewer'] as const) {
    expect(await htmlFor(role, 'deployments')).toMatch(/Live site(?!.*Scheduled for publishing)/s)
    const sent = async (path: string) => (await request.get(path)).text()
    expect(await sent(`/w/${workspace.slug}/deployments`)).not.toMatch(/Apples|Waiting for a person/)
    expect(JSON.parse(await sent(`/api/desk/${workspace.slug}/listSchedules`))).toMatchObject({ total: 0 })
  }
})

test('desk queries refuse strangers, other workspaces and bad input', async ({ app, workspace, request, api }) => {
  const desk = `/api/desk/${workspace.slug}`
  expect((await request.get(`${desk}/deskStatus`)).status()).toBe(401)

  await api.post('/workspaces', { slug: `${workspace.slug}-other`, name: 'Other' })
  await signIn({ request }, app, workspace.members.Editor)
  const statusOf = async (path: string) => (await request.get(path)).status()
  expect(await statusOf(`${desk}/deskStatus`)).toBe(200)
  expect(await statusOf(`${desk}-other/deskStatus`)).toBe(404)
  expect(await statusOf(`${desk}/constructor`)).toBe(404)
  expect(await statusOf(`${desk}/listSlots?input={`)).toBe(422)
  expect(await statusOf(`${desk}/listSlots?input={"limit":0}`)).toBe(422)
})
