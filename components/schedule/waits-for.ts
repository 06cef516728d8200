import { useDesk } from '@/components/data/desk'
import type { Collection } from '@/lib/identity/access/context'
import { waitsFor, type WaitsFor } from '@/lib/publishing/schedules/waits-for'

export function useWaitsFor(...collections: Collection[]): WaitsFor {
  return waitsFor(useDesk().built, ...collections)
}

export function publishNowLabel(waits: WaitsFor): string {
  return waits === 'approval' ? 'Request publication' : 'Publish now'
}
