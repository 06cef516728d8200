/** Whoever causes a change. Schedules, versions and history keep a copy, which outlives the user or token. */
export type Actor = {
  type: 'user' | 'token' | 'ci' | 'system'
  id: string
  name: string
  /** The person who answers for it: the user, or a token's owner. */
  userId: string | null
}

/** An actor as screens and programs see it. */
export type ActorView = Omit<Actor, 'userId'>

export const SYSTEM: Actor = { type: 'system', id: 'system', name: 'System', userId: null }

export function actorView({ type, id, name }: ActorView): ActorView {
  return { type, id, name }
}

/** Someone who has proved who they are, before they enter a workspace. */
export interface Principal {
  actor: Actor & { userId: string }
  /** Whether the person behind it is a site administrator. */
  isSiteAdmin: boolean
  /** What a workspace's token is confined to. It never holds more than its owner does now. */
  confinedTo: { workspaceId: string; abilities: string[] } | null
}
