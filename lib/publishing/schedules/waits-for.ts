import type { Collection } from '@/lib/identity/access/context'

export type WaitsFor = 'approval' | 'build' | null

/**
 * What a change in these collections waits for once it is due, or null if it goes out there and then. One collection
 * that wants a second approver makes all of the change wait. Unpublishing by hand is the only change that never waits.
 */
export function waitsFor(isBuiltSite: boolean, ...collections: Pick<Collection, 'requireSecondApprover'>[]): WaitsFor {
  if (collections.some(({ requireSecondApprover }) => requireSecondApprover)) return 'approval'
  return isBuiltSite ? 'build' : null
}
