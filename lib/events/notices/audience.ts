import { may, mayManage } from '@/lib/identity/access/permissions'
import { authorityOf, PERSON_FIELDS, roleIn } from '@/lib/identity/team/authority'
import type { Queryable } from '@/lib/platform/db/sql'
import { choiceFor, type Channels } from './choices'
import type { Story } from './news'

export interface Recipient extends Channels {
  workspaceId: string
  userId: string
  asAdmin: boolean
}

interface Publisher {
  id: string
  isMember: boolean
  isAdmin: boolean
}

/** Reads who may see these stories now, and gives the function that picks each one's recipients. */
export async function readAudience(tx: Queryable, stories: Story[]): Promise<(story: Story) => Recipient[]> {
  const collections = await tx.collection.findMany({
    where: { id: { in: stories.map(({ collectionId }) => collectionId) } },
  })
  const concerned = { workspaceId: { in: collections.map(({ workspaceId }) => workspaceId) } }
  const people = await tx.user.findMany({
    where: { OR: [{ isSiteAdmin: true }, { memberships: { some: concerned } }] },
    select: { ...PERSON_FIELDS, choices: { where: concerned } },
  })

  const audiences = new Map(
    collections.map((collection) => {
      const { id, workspaceId } = collection
      const publishers = people.flatMap((person) => {
        const authority = authorityOf(person, null, workspaceId)
        if (!may(authority, 'publish', collection)) return []
        return {
          id: person.id,
          isMember: roleIn(person, workspaceId) !== undefined,
          isAdmin: mayManage(authority),
          choices: person.choices.filter((choice) => choice.workspaceId === workspaceId),
        }
      })
      return [id, { workspaceId, publishers }]
    }),
  )

  return (story) => {
    const audience = audiences.get(story.collectionId)
    if (!audience) return []
    const { hearers, asAdmin } = whoHears(story, audience.publishers)
    return hearers
      .filter(({ id }) => id !== story.causedBy)
      .map(({ id, choices }) => ({
        workspaceId: audience.workspaceId,
        userId: id,
        asAdmin,
        ...choiceFor(choices, story.kind),
      }))
  }
}

/** `publishers` are all who may see the story, so an owner who is not among them is gone. */
function whoHears<Person extends Publisher>(
  { kind, ownerIds, causedBy }: Story,
  publishers: Person[],
): { hearers: Person[]; asAdmin: boolean } {
  if (kind === 'requested') return { hearers: nearest(publishers.filter(({ id }) => id !== causedBy)), asAdmin: false }
  const owners = publishers.filter(({ id }) => ownerIds.includes(id))
  if (owners.length > 0) return { hearers: owners, asAdmin: false }
  return { hearers: nearest(publishers.filter(({ isAdmin }) => isAdmin)), asAdmin: true }
}

/** A site administrator who is no member hears only when no member can. */
function nearest<Person extends Publisher>(people: Person[]): Person[] {
  return people.some(({ isMember }) => isMember) ? people.filter(({ isMember }) => isMember) : people
}
