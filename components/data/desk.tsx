'use client'

import type { ReactNode } from 'react'
import type { ActorView } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import type { ActionResult } from './failure'
import { requiredContext } from './required-context'

/** What every screen knows of the workspace and the viewer. Screens pass it to `may`; the server checks again. */
export interface Desk extends Pick<Context, 'workspace' | 'abilities'> {
  /** Whether the workspace has a built site, so that every change waits for a build. */
  built: boolean
  viewer: ActorView
  isSiteAdmin: boolean
  /** The collections that the viewer may read. */
  collections: Context['collections']
  /** The server action. Components call it through `useAction` or `useRunAction`, which know each operation's types. */
  runAction: (workspace: string, name: string, input: unknown) => Promise<ActionResult<unknown>>
}

const [DeskContext, useDesk] = requiredContext<Desk>('The workspace')

export { useDesk }

export function DeskProvider({ desk, children }: { desk: Desk; children: ReactNode }): ReactNode {
  return <DeskContext value={desk}>{children}</DeskContext>
}
