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
