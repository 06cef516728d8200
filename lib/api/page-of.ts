import type { Page, Paging } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'

/** Pages a short list that its operation gives whole, so that every list in the API has one shape. */
export function pageOf<Item extends { id: string }>(all: Item[], { limit = all.length, cursor }: Paging): Page<Item> {
  const start = cursor ? all.findIndex(({ id }) => id === cursor) : 0
  if (start < 0) throw new Refusal('VALIDATION', 'cursor: It names nothing in this list. Start from the first page.')
  return { items: all.slice(start, start + limit), total: all.length, nextCursor: all[start + limit]?.id ?? null }
}
