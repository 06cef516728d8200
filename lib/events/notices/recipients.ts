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

type Choices = Parameters<typeof choiceFor>[0]

interface Publisher {
  id: string
  isMember: boolean
  isAdmin: boolean
  /** They may publish in all of a group's collections. Of a release, others see only a part, and cannot act on it. */
  mayAct: boolean
}

/** Reads who may see these groups' pages now, and gives the function that picks each group's recipients. */
export async function readRecipients(
  tx: Queryable,
  groups: NoticeGroup[],
): Promise<(group: NoticeGroup) => Recipient[]> {
  const collections = await tx.collection.findMany({
    where: { id: { in: [...new Set(groups.flatMap(({ collectionIds }) => collectionIds))] } },
  })
  const concerned = { workspaceId: { in: collections.map(({ workspaceId }) => workspaceId) } }
  const people = await tx.user.findMany({
    where: { OR: [{ isSiteAdmin: true }, { memberships: { some: concerned } }] },
    select: { ...PERSON_FIELDS, choices: { where: concerned } },
  })

  function findAudience(collectionIds: string[]): (Publisher & { workspaceId: string; choices: Choices })[] {
    const wanted = collections.filter(({ id }) => collectionIds.includes(id))
    const workspaceId = wanted[0]?.workspaceId
    if (!workspaceId) return []
    return people.flatMap((person) => {
      const authority = authorityOf(person, null, workspaceId)
      const publishable = wanted.filter((collection) => may(authority, 'publish', collection))
      if (publishable.length === 0) return []
      return {
        id: person.id,
        workspaceId,
        isMember: roleIn(person, workspaceId) !== undefined,
        isAdmin: mayManage(authority),
        mayAct: publishable.length === wanted.length,
        choices: person.choices.filter((choice) => choice.workspaceId === workspaceId),
      }
    })
  }

  const audiences = new Map<string, ReturnType<typeof findAudience>>()
  return (group) => {
    const key = group.collectionIds.join()
    const publishers = audiences.get(key) ?? findAudience(group.collectionIds)
    audiences.set(key, publishers)
    const { recipients, admins } = chooseRecipients(group, publishers)
    return [...recipients, ...admins]
      .filter(({ id }) => id !== group.causedBy)
      .map((person) => ({
        workspaceId: person.workspaceId,
        userId: person.id,
        asAdmin: admins.includes(person),
        ...choiceFor(person.choices, group.kind),
      }))
  }
}

/**
 * Who gets a group's notice. `publishers` are all who may see its pages, so an owner who is not among them counts as gone.
 * The admins are told if no owner can act.
 */
function chooseRecipients<Person extends Publisher>(
  { kind, ownerIds, causedBy }: NoticeGroup,
  publishers: Person[],
): { recipients: Person[]; admins: Person[] } {
  const able = publishers.filter(({ mayAct }) => mayAct)
  if (kind === 'requested') return { recipients: preferMembers(able.filter(({ id }) => id !== causedBy)), admins: [] }
  const owners = publishers.filter(({ id }) => ownerIds.includes(id))
  const admins = owners.some(({ mayAct }) => mayAct) ? [] : preferMembers(able.filter(({ isAdmin }) => isAdmin))
  return { recipients: owners, admins }
}

/** A site administrator who is no member is notified only when no member can be. */
function preferMembers<Person extends Publisher>(people: Person[]): Person[] {
  return people.some(({ isMember }) => isMember) ? people.filter(({ isMember }) => isMember) : people
}
