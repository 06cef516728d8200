import { beforeEach, expect, test } from 'vitest'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { useDatabase } from '@/test/database'
import { openDesk, type Desk } from '@/test/desk'
import { authenticateToken } from './authenticate-token'
import { createToken } from './create-token'
import { listTokens } from './list-tokens'
import { revokeToken } from './revoke-token'

const database = useDatabase()
let desk: Desk
beforeEach(async () => void (desk = await openDesk(database.db)))

const make = (ctx: Context, ...abilities: string[]) => createToken(ctx, { name: 'Pipeline', abilities })
const enter = async ({ token }: { token: string }) =>
  enterWorkspace(desk.runtime, await authenticateToken(desk.runtime, token), desk.slug)

test('a token acts under its own name, and its secret is in no list, row or audit entry', async () => {
  const made = await make(desk.viewer, 'collections.news.read')
  expect(await enter(made)).toMatchObject({
    actor: { type: 'token', id: made.id, name: 'Pipeline' },
    abilities: ['collections.news.read'],
  })
  const audit = await database.db.client.auditEvent.findMany({
    where: { action: 'token.created' },
    select: { details: true },
  })
  const kept = JSON.stringify([
    (await listTokens(desk.viewer)).items,
    await database.db.client.apiToken.findMany(),
    audit,
  ])
  expect(audit).toMatchObject([{ details: { tokenId: made.id } }])
  expect(kept).not.toContain(made.token)
})

test("a token holds no more than its creator, even when that is a site administrator's token", async () => {
  await expect(make(desk.writer, 'collections.news.publish')).rejects.toMatchObject({ code: 'FORBIDDEN' })
  const narrow = await enter(await make(desk.admin, 'collections.news.read'))
  await expect(make(narrow, 'collections.*.read')).rejects.toMatchObject({ code: 'FORBIDDEN' })
  expect(await make(narrow, 'collections.news.read')).toMatchObject({ owner: { name: 'Admin' }, siteWide: false })
})

test('a token shrinks with its owner, and stops when they leave', async () => {
  const made = await make(desk.editor, 'collections.*.read', 'collections.*.publish')
  const { membership, role, user } = database.db.client
  const where = { userId: desk.editor.actor.id }
  const viewer = await role.findFirstOrThrow({ where: { workspaceId: desk.admin.workspace.id, name: 'Viewer' } })

  await membership.updateMany({ where, data: { roleId: viewer.id } })
  expect((await enter(made)).abilities).toEqual(['collections.*.read'])
  await membership.deleteMany({ where })
  await expect(enter(made)).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await user.delete({ where: { id: where.userId } })
  await expect(enter(made)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
})

test('a token is revoked by its owner, by an admin or by itself, and by nobody else', async () => {
  const mine = () => make(desk.editor, 'audit.read')
  const sibling = await enter(await mine())
  for (const revoker of [async () => desk.editor, async () => desk.admin, enter]) {
    const made = await mine()
    for (const stranger of [desk.writer, sibling]) {
      await expect(revokeToken(stranger, { tokenId: made.id })).rejects.toMatchObject({ code: 'NOT_FOUND' })
    }
    await revokeToken(await revoker(made), { tokenId: made.id })
    await expect(enter(made)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
  }
  expect(await database.db.client.auditEvent.count({ where: { action: 'token.revoked' } })).toBe(3)
})
