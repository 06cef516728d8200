import type { Desk } from '@/components/data/desk'
import type { Collection } from '@/lib/identity/access/context'
import { mayImport } from '@/lib/transfer/import/may-import'

/** The first is the default: Posts, which every workspace starts with, if it is still there. */
export function destinations(desk: Desk): Collection[] {
  const allowed = desk.collections.filter((collection) => mayImport(desk, collection))
  return allowed.toSorted((a, b) => Number(b.path === 'posts') - Number(a.path === 'posts'))
}
