import { z } from 'zod'
import { createCollectionIn } from '@/lib/editing/collections/create-collection'
import { abilityFor, ALL_ABILITIES, VERBS, type Verb } from '@/lib/identity/access/abilities'
import type { Principal } from '@/lib/identity/access/actor'
import type { Workspace } from '@/lib/identity/access/context'
import { siteOperation } from '@/lib/identity/access/operation'
import { requireSiteAdmin } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { listSchema, localeSchema, nameSchema, slugSchema } from '@/lib/platform/schemas'
import { timeZoneSchema } from '@/lib/platform/time/zones'
import { WORKSPACE_FIELDS } from './list-workspaces'
import { workspaceViewSchema, type WorkspaceView } from './workspace-view'

export const createWorkspaceSchema = z.strictObject({
  slug: slugSchema,
  name: nameSchema,
  timeZone: timeZoneSchema.optional(),
  locales: listSchema(localeSchema, LIMITS.locales)
    .refine(
      (locales) => new Set(locales.map((tag) => tag.toLowerCase())).size === locales.length,
      'Name each locale once.',
    )
    .optional(),
})

type CreateWorkspaceInput = z.output<typeof createWorkspaceSchema>

const everywhere = (...verbs: Verb[]): string[] => verbs.map((verb) => abilityFor('*', verb))

/** The roles that a new workspace starts with. */
const DEFAULT_ROLES = {
  Admin: [...ALL_ABILITIES],
  Editor: [...everywhere(...VERBS), 'audit.read'],
  Writer: everywhere('read', 'create', 'update', 'changeStatus'),
  Viewer: everywhere('read'),
} satisfies Record<string, string[]>

/** Makes a workspace with the default roles, and its creator an Admin of it. */
export const createWorkspace = siteOperation({
  input: createWorkspaceSchema,
  output: workspaceViewSchema,
  http: {
    method: 'POST',
    path: '/workspaces',
    summary: 'Create a workspace',
    description: 'It needs a site-wide token. timeZone defaults to UTC, and locales to ["en"].',
    status: 201,
  },
  async run({ db }: Runtime, principal: Principal, input): Promise<WorkspaceView> {
    return { ...(await db.transaction((tx) => createWorkspaceIn(tx, principal, input))), paused: false }
  },
})

async function createWorkspaceIn(
  tx: Queryable,
  principal: Principal,
  { slug, name, timeZone = 'UTC', locales = ['en'] }: CreateWorkspaceInput,
): Promise<Workspace> {
  requireSiteAdmin(principal)
  const { actor } = principal
  const [workspace] = await tx.workspace.createManyAndReturn({
    data: { slug, name, timeZone, locales },
    skipDuplicates: true,
    select: WORKSPACE_FIELDS,
  })
  if (!workspace) throw new Refusal('CONFLICT', `Another workspace has the address "${slug}". Choose a different one.`)

  const workspaceId = workspace.id
  for (const [role, abilities] of Object.entries(DEFAULT_ROLES)) {
    const members = role === 'Admin' ? [{ workspaceId, userId: actor.userId }] : []
    await tx.role.create({ data: { workspaceId, name: role, abilities, memberships: { create: members } } })
  }
  await recordEvent(tx, { actor, workspace }, { action: 'workspace.created', details: { slug, name } })
  return workspace
}

/** A workspace with a first collection, so that someone who made it in the browser can write at once. */
export async function createStarterWorkspace(
  { db }: Runtime,
  principal: Principal,
  input: CreateWorkspaceInput,
): Promise<Workspace> {
  return db.transaction((tx) => createStarterWorkspaceIn(tx, principal, input))
}

export async function createStarterWorkspaceIn(
  tx: Queryable,
  principal: Principal,
  input: CreateWorkspaceInput,
): Promise<Workspace> {
  const workspace = await createWorkspaceIn(tx, principal, input)
  const creator = { actor: principal.actor, abilities: ALL_ABILITIES, workspace }
  await createCollectionIn(tx, creator, { path: 'posts', name: 'Posts' })
  return workspace
}
