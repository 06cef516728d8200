import { beforeEach, expect, test } from 'vitest'
import { createCollection } from '@/lib/editing/collections/create-collection'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import { addMember } from '@/test/add-member'
import { useDatabase } from '@/test/database'
import { openDesk, type Desk } from '@/test/desk'
import { createWorkspace } from './create-workspace'
import { lastWorkspace, rememberWorkspace } from './last-workspace'
import { findWorkspaces } from './list-workspaces'

const database = useDatabase()
let desk: Desk
beforeEach(async () => void (desk = await openDesk(database.db)))

const person = ({ actor }: Context, isSiteAdmin = false) => principalOf({ ...actor, isSiteAdmin })

test('only a site administrator creates a workspace, and is its Admin even once they no longer are one', async () => {
  const input = { slug: 'weekly', name: 'Weekly' }
  await expect(createWorkspace(desk.runtime, person(desk.admin), input)).rejects.toMatchObject({ code: 'FORBIDDEN' })
  await createWorkspace(desk.runtime, person(desk.admin, true), input)
  expect((await enterWorkspace(desk.runtime, person(desk.admin), 'weekly')).abilities).toContain('workspace.manage')
})

test('of two who take the same address at once, one is told that it is taken', async () => {
  const twice = async (create: () => Promise<unknown>) =>
    (await Promise.allSettled([create(), create()])).filter(({ status }) => status === 'rejected')
  const taken = [{ reason: { code: 'CONFLICT' } }]
  expect(
    await twice(() => createWorkspace(desk.runtime, person(desk.admin, true), { slug: 'a', name: 'A' })),
  ).toMatchObject(taken)
  expect(await twice(() => createCollection(desk.admin, { path: 'a', name: 'A' }))).toMatchObject(taken)
})

test('an Editor publishes, a Writer sends to review, and a Viewer only reads', () => {
  const verbs = ['read', 'update', 'changeStatus', 'publish'] as const
  const allowed = (ctx: Context) => verbs.filter((verb) => may(ctx, verb, { path: 'news' }))
  expect([desk.editor, desk.writer, desk.viewer].map(allowed)).toEqual([verbs, verbs.slice(0, 3), ['read']])
})

test('a person returns to the workspace that they opened last, while they are a member of it', async () => {
  const editor = person(desk.editor)
  const other = await openDesk(database.db)
  expect(await findWorkspaces(desk.runtime, editor)).toEqual([desk.admin.workspace])
  await addMember(other.admin, { userId: editor.actor.id, role: 'Viewer' })

  for (const { slug } of [desk, other]) {
    await rememberWorkspace(await enterWorkspace(desk.runtime, editor, slug))
    expect(await lastWorkspace(desk.runtime, editor)).toMatchObject({ slug })
  }
  await database.db.client.membership.deleteMany({ where: { workspaceId: other.admin.workspace.id } })
  expect(await lastWorkspace(desk.runtime, editor)).toMatchObject({ slug: desk.slug })
})
