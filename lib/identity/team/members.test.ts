import { beforeEach, describe, expect, test } from 'vitest'
import type { Context } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { createCiTrust } from '@/lib/identity/ci/create-trust'
import { LIMITS } from '@/lib/platform/limits'
import { listSchedules } from '@/lib/publishing/schedules/list-schedules'
import { createShareLink } from '@/lib/reading/preview/create-share-link'
import { addMember } from '@/test/add-member'
import { siteTokenOf, tokenOf } from '@/test/api'
import { hasServer, useDatabase } from '@/test/database'
import { HOUR } from '@/test/desk'
import { sweepDue } from '@/test/sweep'
import { newEmail, openTeam, refused, type Team } from '@/test/team'
import { assignRole, removeMember } from './change-members'
import { createRole, deleteRole, updateRole } from './change-roles'
import { invite, listInvitations } from './invitations'
import { listMembers } from './members'
import { createMemberResetLink, createUserResetLink } from './reset-links'
import { listRoles } from './roles'
import { deleteUser, listUsers, updateUser } from './users'

const database = useDatabase()
let team: Team
beforeEach(async () => {
  await database.empty()
  team = await openTeam(database.db)
})

const assign = (by: Context, { actor }: Context, role: keyof Team['roles']) =>
  assignRole(by, { memberId: actor.id, roleId: team.roles[role] })
const remove = (by: Context, { actor }: Context) => removeMember(by, { memberId: actor.id })
const setSiteAdmin = (by: Context, { actor }: Context, isSiteAdmin: boolean) =>
  updateUser(by, by, { userId: actor.id, isSiteAdmin })
const erase = (by: Context, { actor }: Context) => deleteUser(by, by, { userId: actor.id })
const READ = ['collections.*.read']

test('a new role holds from the next request, and is recorded once', async () => {
  await assign(team.admin, team.editor, 'Viewer')
  await assign(team.admin, team.editor, 'Viewer')
  expect((await team.again(team.editor)).abilities).toEqual(READ)
  expect(await team.recorded('member.role_changed')).toMatchObject([{ details: { from: 'Editor', to: 'Viewer' } }])
})

test('the list is searched as plain text, and says whom the viewer cannot change', async () => {
  expect((await listMembers(team.manager, { q: '%' })).items).toEqual([])
  expect((await listMembers(team.manager, { q: 'VÍEW' })).items).toMatchObject([
    { unavailable: { change: null, reset: null } },
  ])
  const [editor] = (await listMembers(team.manager, { q: 'editor' })).items
  expect(editor?.unavailable.change).toContain('abilities that you do not')
})

test('a role is created, renamed, changed and deleted, with an audit row for each', async () => {
  const { id: roleId } = await createRole(team.admin, { name: 'Guest', abilities: [...READ, ...READ] })
  await updateRole(team.admin, { roleId, name: 'guest', abilities: ['audit.read'], expectedAbilities: READ })
  await updateRole(team.admin, { roleId, name: 'guest' })
  await deleteRole(team.admin, { roleId })
  expect((await listAudit(team.admin, { limit: 3 })).items).toMatchObject([
    { action: 'role.deleted', details: { name: 'guest' } },
    { action: 'role.updated', details: { formerName: 'Guest', added: ['audit.read'], removed: READ } },
    { action: 'role.created', details: { abilities: READ } },
  ])
})

test('a role is refused a taken name, a stale edit, deletion while in use, and a place past the limit', async () => {
  const { admin, roles } = team
  const { id: roleId } = await createRole(admin, { name: 'Guest', abilities: READ })
  await invite(admin, { email: newEmail(), roleId })
  await expect(createRole(admin, { name: 'EDITOR', abilities: READ })).rejects.toMatchObject(refused('CONFLICT'))
  await expect(updateRole(admin, { roleId, name: 'Editor' })).rejects.toMatchObject(refused('CONFLICT'))
  await expect(updateRole(admin, { roleId, expectedAbilities: ['audit.read'] })).rejects.toMatchObject(
    refused('CONFLICT', 'since'),
  )
  await expect(deleteRole(admin, { roleId })).rejects.toMatchObject(refused('CONFLICT', 'Invitations'))
  await expect(deleteRole(admin, { roleId: roles.Viewer })).rejects.toMatchObject(refused('CONFLICT', 'Members'))
  const length = LIMITS.roles - (await listRoles(admin)).length
  const data = Array.from({ length }, (_, n) => ({ workspaceId: admin.workspace.id, name: `${n}`, abilities: READ }))
  await database.db.client.role.createMany({ data })
  await expect(createRole(admin, { name: 'More', abilities: READ })).rejects.toMatchObject(refused('TOO_LARGE'))
})

test('nobody grants more than they hold, or changes someone who holds more', async () => {
  const { manager, admin, siteAdmin, editor, viewer, roles } = team
  const narrow = await team.byToken(admin, ['workspace.manage', 'collections.news.read'])
  const confined = await team.byToken(siteAdmin)
  const attempts: Record<string, () => Promise<unknown>> = {
    'a wider new role': () => createRole(manager, { name: 'Wide', abilities: ['audit.read'] }),
    'all collections, from one': () => createRole(narrow, { name: 'Wide', abilities: READ }),
    'widening their own role': () => updateRole(manager, { roleId: roles.Manager, abilities: ['audit.read'] }),
    'narrowing a wider role': () => updateRole(manager, { roleId: roles.Editor, abilities: READ }),
    'renaming a wider role': () => updateRole(manager, { roleId: roles.Editor, name: 'Intern' }),
    'deleting a wider role': () => deleteRole(manager, { roleId: roles.Editor }),
    'promoting themselves': () => assign(manager, manager, 'Admin'),
    'promoting another': () => assign(manager, viewer, 'Writer'),
    'promoting by a narrow token': () => assign(narrow, viewer, 'Admin'),
    'inviting to a wider role': () => invite(manager, { email: newEmail(), roleId: roles.Writer }),
    'a wider token': () => tokenOf(manager, ['audit.read']),
    'demoting an editor': () => assign(manager, editor, 'Viewer'),
    'removing an editor': () => remove(manager, editor),
    'demoting a site administrator': () => assign(admin, siteAdmin, 'Viewer'),
    'removing a site administrator': () => remove(admin, siteAdmin),
    'an editor listing members': () => listMembers(editor, {}),
    'an editor listing roles': () => listRoles(editor),
    'an editor listing invitations': () => listInvitations(editor),
    'an editor removing a viewer': () => remove(editor, viewer),
    'an admin listing accounts': () => listUsers(admin, admin, {}),
    'an admin making a site administrator': () => setSiteAdmin(admin, admin, true),
    'an admin deleting an account': () => erase(admin, viewer),
    'an admin resetting any account': () => createUserResetLink(admin, admin, { userId: viewer.actor.id }),
    "a site administrator's workspace token making another": () => setSiteAdmin(confined, viewer, true),
  }
  const before = await database.db.client.auditEvent.count()
  for (const [name, attempt] of Object.entries(attempts)) {
    await expect(attempt(), name).rejects.toMatchObject(refused('FORBIDDEN'))
  }
  expect(await database.db.client.auditEvent.count()).toBe(before)
})

test("another workspace's role cannot be given", async () => {
  const roleId = (await openTeam(database.db)).roles.Viewer
  const memberId = team.viewer.actor.id
  await expect(assignRole(team.admin, { memberId, roleId })).rejects.toMatchObject(refused('NOT_FOUND'))
  await expect(invite(team.admin, { email: newEmail(), roleId })).rejects.toMatchObject(refused('NOT_FOUND'))
})

test('a request that began before its sender was demoted changes nothing', async () => {
  await assign(team.admin, team.manager, 'Viewer')
  await expect(remove(team.manager, team.viewer)).rejects.toMatchObject(refused('FORBIDDEN'))
})

test('the last admin stays, by whatever road', async () => {
  const { admin, siteAdmin, roles } = team
  await remove(siteAdmin, siteAdmin)
  for (const attempt of [
    () => remove(admin, admin),
    () => remove(siteAdmin, admin),
    () => assign(admin, admin, 'Manager'),
    () => updateRole(admin, { roleId: roles.Admin, abilities: admin.abilities.slice(1) }),
    () => erase(siteAdmin, admin),
  ]) {
    await expect(attempt()).rejects.toMatchObject(refused('CONFLICT', 'without an admin'))
  }
  expect((await listMembers(admin, { q: 'admin' })).items[0]?.unavailable.change).toContain('last admin')
})

test('the last site administrator can be neither unmade nor deleted', async () => {
  const { siteAdmin } = team
  await expect(setSiteAdmin(siteAdmin, siteAdmin, false)).rejects.toMatchObject(refused('CONFLICT', 'last site'))
  await expect(erase(siteAdmin, siteAdmin)).rejects.toMatchObject(refused('CONFLICT', 'last site'))
})

describe.skipIf(!hasServer)('at the same moment', () => {
  const winners = async (...attempts: Promise<unknown>[]) =>
    (await Promise.allSettled(attempts)).filter(({ status }) => status === 'fulfilled').length

  test.each(['each other', 'themselves'])('two admins remove %s, and one stays', async (whom) => {
    const [a, b] = [team.admin, await team.member('Admin')]
    await remove(team.siteAdmin, team.siteAdmin)
    const [first, second] = whom === 'themselves' ? [a, b] : [b, a]
    expect(await winners(remove(a, first), remove(b, second))).toBe(1)
  })

  test('two site administrators unmake each other, and one stays', async () => {
    const { siteAdmin, viewer } = team
    await setSiteAdmin(siteAdmin, viewer, true)
    expect(await winners(setSiteAdmin(siteAdmin, viewer, false), setSiteAdmin(viewer, siteAdmin, false))).toBe(1)
  })
})

test("removal ends a member's tokens, feed and links here, and none of those elsewhere", async () => {
  const { admin, manager, viewer, roles, runtime } = team
  const { client } = database.db
  const userId = manager.actor.id
  const token = await tokenOf(manager)
  await invite(manager, { email: newEmail(), roleId: roles.Viewer })
  await createMemberResetLink(manager, { memberId: viewer.actor.id })
  await createMemberResetLink(admin, { memberId: userId })
  const other = await openTeam(database.db)
  await addMember(other.admin, { userId, role: 'Viewer' })
  const kept = await tokenOf(await other.again(manager))
  for (const { id } of [admin.workspace, other.admin.workspace]) {
    await client.calendarFeed.create({ data: { workspaceId: id, userId, memberId: userId, secretHash: id } })
  }

  expect((await remove(admin, manager)).revoked).toEqual({ tokens: 1, links: 3, ciTrusts: 0 })
  await expect(team.again(manager)).rejects.toMatchObject(refused('NOT_FOUND'))
  await expect(authenticateToken(runtime, token)).rejects.toMatchObject(refused('UNAUTHENTICATED'))
  expect(await authenticateToken(runtime, kept)).toMatchObject({ actor: { userId } })
  expect(await client.calendarFeed.findMany()).toMatchObject([{ workspaceId: other.admin.workspace.id }])
  expect(await team.recorded('member.removed')).toMatchObject([{ details: { name: 'Manager', tokens: 1 } }])
})

test("the schedules that rest on someone include their tokens', and only those that the viewer may see", async () => {
  await team.schedule(await team.draft())
  await team.schedule(await team.draft(), undefined, await team.byToken(team.editor))
  await team.schedule(await team.draft(), undefined, team.admin)
  await remove(team.admin, team.editor)
  const authorizer = team.editor.actor.id
  expect((await listSchedules(team.admin, { authorizer })).items).toMatchObject([
    { state: 'armed' },
    { state: 'armed' },
  ])
  expect((await listSchedules(team.manager, { authorizer })).total).toBe(0)
})

test("a deleted account's schedule still publishes, and the audit still names them", async () => {
  const page = await team.draft()
  await team.schedule(page)
  await erase(team.siteAdmin, team.editor)
  await team.pass(2 * HOUR)
  await sweepDue(team.runtime)
  expect(await team.reload(page, team.admin)).toMatchObject({ liveVersionId: page.versionId })
  expect(await team.recorded('schedule.created')).toMatchObject([{ actorName: 'Editor' }])
  expect(await team.recorded('user.deleted')).toMatchObject([{ details: { name: 'Editor' } }])
})

test('an unmade site administrator keeps only the tokens of their own workspaces, and every workspace is told', async () => {
  const other = await openTeam(database.db)
  const { siteAdmin, runtime } = team
  const [own, ...beyond] = [
    await tokenOf(siteAdmin),
    await siteTokenOf(siteAdmin),
    await tokenOf(await other.again(siteAdmin)),
  ]
  await setSiteAdmin(other.siteAdmin, siteAdmin, false)
  expect(await authenticateToken(runtime, own)).toMatchObject({ isSiteAdmin: false })
  for (const token of beyond)
    await expect(authenticateToken(runtime, token)).rejects.toMatchObject(refused('UNAUTHENTICATED'))
  for (const each of [team, other]) expect(await each.recorded('user.site_admin_revoked')).toHaveLength(1)
})

describe('a site administrator who made a CI trust and a share link without being a member', () => {
  let outsider: Context
  const left = async () => [await database.db.client.ciTrust.count(), await database.db.client.shareLink.count()]
  const join = () => addMember(team.admin, { userId: outsider.actor.id, role: 'Editor' })

  beforeEach(async () => {
    outsider = await team.again((await openTeam(database.db)).siteAdmin)
    const page = await team.draft()
    await createShareLink(outsider, { documentId: page.id, versionId: page.versionId })
    await createCiTrust(outsider, {
      name: 'Release',
      issuer: 'https://issuer.invalid',
      claims: { repository_id: '4242', ref: 'refs/heads/main' },
      collections: ['news'],
      minimumStatus: 'draft',
    })
  })

  test('loses both when unmade, so that a later invitation cannot bring them back', async () => {
    await setSiteAdmin(team.siteAdmin, outsider, false)
    expect(await left()).toEqual([0, 0])
  })

  test('keeps both when unmade after joining, and loses both when removed', async () => {
    await join()
    await setSiteAdmin(team.siteAdmin, outsider, false)
    expect(await left()).toEqual([1, 1])
    await remove(team.admin, outsider)
    expect(await left()).toEqual([0, 0])
  })
})
