import type { Collection, Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'

type Holder = Pick<Context, 'abilities'>

/** A share link gives unreleased text to outsiders, so only those who could publish that text may handle links. */
export function mayHandleLinks(holder: Holder, collection: Pick<Collection, 'path'>): boolean {
  return may(holder, 'read', collection) && may(holder, 'publish', collection)
}

/** Why a link cannot be made. A link works only while its maker could make it again. */
export function whyNotShare(holder: Holder, collection: Omit<Collection, 'id'>): string | null {
  if (!mayHandleLinks(holder, collection)) {
    return `Only someone who may read and publish in ${collection.name} can share its pages by a link. Ask one of them.`
  }
  return collection.publishFrom === null ? `${collection.name} never publishes, so its pages cannot be shared.` : null
}

/**
 * Whether a link to a release works, given the collections of its items: its maker could share one of them or, while it
 * is empty, any page. The link leaves out the items of the others.
 */
export function maySharePart(holder: Holder, all: Collection[], collectionIds: string[]): boolean {
  return concerned(all, collectionIds).some((collection) => whyNotShare(holder, collection) === null)
}

/** Whoever could share some of a release may end its links, so that a page which joins it cannot lock their maker out. */
export function mayHandleReleaseLinks(holder: Holder, all: Collection[], collectionIds: string[]): boolean {
  return concerned(all, collectionIds).some((collection) => mayHandleLinks(holder, collection))
}

function concerned(all: Collection[], collectionIds: string[]): Collection[] {
  return collectionIds.length === 0 ? all : all.filter(({ id }) => collectionIds.includes(id))
}
