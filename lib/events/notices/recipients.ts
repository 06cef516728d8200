import { may, mayManage } from '@/lib/identity/access/permissions'
import { authorityOf, PERSON_FIELDS, roleIn } from '@/lib/identity/team/authority'
import type { Queryable } from '@/lib/platform/db/sql'
import { choiceFor, type Channels } from './choices'
import type { NoticeGroup } from './page-notice'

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

/** Reads who may see these groups' pages now, and gives the function that picks each group's recipients. */
export async function readRecipients(
  tx: Queryable,
  groups: NoticeGroup[],
): Promise<(group: NoticeGroup) => Recipient[]> {
  const collections = await tx.collection.findMany({
    where: { id: { in: groups.map(({ collectionId }) => collectionId) } },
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

  return (group) => {
    const audience = audiences.get(group.collectionId)
    if (!audience) return []
    const { recipients, asAdmin } = chooseRecipients(group, audience.publishers)
    return recipients
      .filter(({ id }) => id !== group.causedBy)
      .map(({ id, choices }) => ({
        workspaceId: audience.workspaceId,
        userId: id,
        asAdmin,
        ...choiceFor(choices, group.kind),
      }))
  }
}

/** Who gets a group's notice. `publishers` are all who may see its pages, so an owner who is not among them counts as gone. */
function chooseRecipients<Person extends Publisher>(
  { kind, ownerIds, causedBy }: NoticeGroup,
  publishers: Person[],
): { recipients: Person[]; asAdmin: boolean } {
  if (kind === 'requested')
    return { recipients: preferMembers(publishers.filter(({ id }) => id !== causedBy)), asAdmin: false }
  const owners = publishers.filter(({ id }) => ownerIds.includes(id))
  if (owners.length > 0) return { recipients: owners, asAdmin: false }
  return { recipients: preferMembers(publishers.filter(({ isAdmin }) => isAdmin)), asAdmin: true }
}

/** A site administrator who is no member is notified only when no member can be. */
function preferMembers<Person extends Publisher>(people: Person[]): Person[] {
  return people.some(({ isMember }) => isMember) ? people.filter(({ isMember }) => isMember) : people
}
