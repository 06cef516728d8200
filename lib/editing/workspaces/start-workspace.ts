import { createCollectionIn } from '@/lib/editing/collections/create-collection'
import { ALL_ABILITIES } from '@/lib/identity/access/abilities'
import type { Principal } from '@/lib/identity/access/actor'
import type { Workspace } from '@/lib/identity/access/context'
import type { Queryable } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { createWorkspaceIn, type CreateWorkspaceInput } from './create-workspace'

/** A workspace with a first collection, so that someone who made it in the browser can write at once. */
export async function startWorkspace(
  { db }: Runtime,
  principal: Principal,
  input: CreateWorkspaceInput,
): Promise<Workspace> {
  return db.transaction((tx) => startWorkspaceIn(tx, principal, input))
}

export async function startWorkspaceIn(
  tx: Queryable,
  principal: Principal,
  input: CreateWorkspaceInput,
): Promise<Workspace> {
  const workspace = await createWorkspaceIn(tx, principal, input)
  const creator = { actor: principal.actor, abilities: ALL_ABILITIES, workspace }
  await createCollectionIn(tx, creator, { path: 'posts', name: 'Posts' })
  return workspace
}
