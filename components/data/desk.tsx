'use client'

import type { ReactNode } from 'react'
import type { ActorView } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { requiredContext } from './required-context'

/** What every screen knows. It fits `may(desk, verb, collection)`, which decides what to offer; the server checks again. */
export interface Desk extends Pick<Context, 'workspace' | 'abilities'> {
  /** Whether its site is built from a repository, so that every change waits for a build. */
  built: boolean
  viewer: ActorView
  isSiteAdmin: boolean
  /** Only those that the viewer may read. */
  collections: Context['collections']
}

const [DeskContext, useDesk] = requiredContext<Desk>('The workspace')

export { useDesk }

export function DeskProvider({ desk, children }: { desk: Desk; children: ReactNode }): ReactNode {
  return <DeskContext value={desk}>{children}</DeskContext>
}
