import { z } from 'zod'
import type { ReviewStatus } from './review-statuses'

export const actorViewSchema = z
  .object({
    type: z.enum(['user', 'token', 'ci', 'system']),
    id: z.string(),
    name: z.string(),
    ci: z
      .object({ repository: z.string(), ref: z.string().nullable(), run: z.string().nullable() })
      .optional()
      .describe('Which run of a pipeline it was. Its id and name are those of the CI trust'),
  })
  .meta({ id: 'Actor' })

/** An actor as screens and programs see it. */
export type ActorView = z.output<typeof actorViewSchema>

/** Whoever causes a change. Schedules, versions and history keep a copy, which outlives the user or token. */
export type Actor = ActorView & {
  /** The responsible person: the user, or the owner of the token or the CI trust. */
  userId: string | null
}

export function actorView({ type, id, name, ci }: ActorView): ActorView {
  return { type, id, name, ...(ci && { ci }) }
}

/** What a workspace's token or a CI trust is confined to. It never holds more than its owner does now. */
export interface Confinement {
  workspaceId: string
  abilities: string[]
  /** The least-reviewed status that a CI trust may schedule. */
  minimumStatus?: ReviewStatus
}

/** Someone who has proved who they are, before they enter a workspace. */
export interface Principal {
  actor: Actor & { userId: string }
  /** Whether the actor's user is a site administrator. */
  isSiteAdmin: boolean
  confinedTo: Confinement | null
  /** The browser's session, for a person at the desk. */
  sessionId?: string
}

export function principalOf({ id, name, isSiteAdmin }: { id: string; name: string; isSiteAdmin: boolean }): Principal {
  return { actor: { type: 'user', id, name, userId: id }, isSiteAdmin, confinedTo: null }
}
