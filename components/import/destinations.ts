import type { Desk } from '@/components/data/desk'
import { holds } from '@/lib/access/abilities'
import type { Collection } from '@/lib/access/context'
import { mayImport } from '@/lib/import/may-import'

type Viewer = Pick<Desk, 'abilities' | 'collections'>

/** The first is the default: Posts, which every workspace starts with, if it is still there. */
export function destinations(desk: Viewer): Collection[] {
  const allowed = desk.collections.filter((collection) => mayImport(desk, collection))
  return allowed.toSorted((a, b) => Number(b.path === 'posts') - Number(a.path === 'posts'))
}

/** An admin needs no collection, since an export brings its own. */
export function importsAnywhere(desk: Viewer): boolean {
  return destinations(desk).length > 0 || holds(desk.abilities, 'workspace.manage')
}
