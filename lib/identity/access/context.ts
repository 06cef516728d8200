import { z } from 'zod'
import { fragment, sql, type Reads } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { slugSchema } from '@/lib/platform/schemas'
import { SYSTEM } from '@/lib/platform/system-actor'
import { abilityFor, ALL_ABILITIES, commonAbilities } from './abilities'
import type { Actor, Confinement, Principal } from './actor'
import { REVIEW_STATUSES } from './review-statuses'

export const workspaceSchema = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  timeZone: z.string(),
  locales: z.array(z.string()).describe('The first is the default'),
})

export type Workspace = z.output<typeof workspaceSchema>

export const collectionSchema = z
  .object({
    id: z.string(),
    path: z.string(),
    name: z.string(),
    publishFrom: z
      .enum(REVIEW_STATUSES)
      .nullable()
      .describe('The least-reviewed status that may be published. Null: the collection never publishes'),
    requireSecondApprover: z.boolean().describe('Whether all that goes out must be approved by a second person'),
  })
  .meta({ id: 'Collection' })

export type Collection = z.output<typeof collectionSchema>

/** A row of `collections` as the JSON of a `Collection`. */
export const collectionJson = fragment(
  (c) => sql`json_build_object('id', ${c}.id, 'path', ${c}.path, 'name', ${c}.name,
    'publishFrom', ${c}.publish_from, 'requireSecondApprover', ${c}.require_second_approver)`,
)

/** An actor inside one workspace. Every operation takes one and checks it. */
export interface Context extends Runtime, Pick<Confinement, 'minimumStatus'> {
  actor: Actor
  /** Who entered the workspace. The sweep has none. */
  principal?: Principal
  abilities: readonly string[]
  workspace: Workspace
  /** All of the workspace's collections, by name, whether or not the actor may see them. */
  collections: Collection[]
}

/** Gives a principal's context in a workspace. The role is read afresh, so a demotion holds from the next request. */
export async function enterWorkspace(runtime: Runtime, principal: Principal, slug: string): Promise<Context> {
  const { actor, isSiteAdmin, confinedTo } = principal
  const found = await findWorkspace(runtime.db.client, { slug }, actor.userId)
  const held = isSiteAdmin ? ALL_ABILITIES : found?.roleAbilities
  if (!found || !held || (confinedTo && confinedTo.workspaceId !== found.workspace.id)) {
    throw new Refusal('NOT_FOUND', 'There is no such workspace, or you are not a member of it. Check the address.')
  }
  const abilities = confinedTo ? commonAbilities(held, confinedTo.abilities) : held
  const { workspace, collections } = found
  return { ...runtime, actor, principal, abilities, minimumStatus: confinedTo?.minimumStatus, workspace, collections }
}

/** The sweep's context. System may publish, and nothing else. */
export async function enterAsSystem(runtime: Runtime, workspaceId: string): Promise<Context> {
  const found = await findWorkspace(runtime.db.sweep, { id: workspaceId })
  if (!found) throw new Refusal('NOT_FOUND', 'The workspace no longer exists.')
  const abilities = [abilityFor('*', 'changeStatus'), abilityFor('*', 'publish')]
  return { ...runtime, actor: SYSTEM, abilities, workspace: found.workspace, collections: found.collections }
}

interface FoundWorkspace {
  workspace: Workspace
  collections: Collection[]
  roleAbilities: string[] | null
}

/** A workspace with its collections and, for a user who is a member, the abilities of their role. */
export async function findWorkspace(
  db: Reads,
  key: { id: string } | { slug: string },
  userId: string | null = null,
): Promise<FoundWorkspace | undefined> {
  if ('slug' in key && !slugSchema.safeParse(key.slug).success) return undefined
  const where = 'slug' in key ? sql`w.slug = ${key.slug}` : sql`w.id = ${key.id}::uuid`
  const [found] = await db.$queryRaw<FoundWorkspace[]>(sql`
    SELECT
      jsonb_build_object('id', w.id, 'slug', w.slug, 'name', w.name, 'timeZone', w.time_zone, 'locales', w.locales) AS workspace,
      (SELECT coalesce(json_agg(${collectionJson('c')} ORDER BY c.name, c.path), '[]')
        FROM collections c WHERE c.workspace_id = w.id) AS collections,
      (SELECT r.abilities FROM memberships m JOIN roles r ON r.id = m.role_id
        WHERE m.workspace_id = w.id AND m.user_id = ${userId}::uuid) AS "roleAbilities"
    FROM workspaces w WHERE ${where}`)
  return found
}
