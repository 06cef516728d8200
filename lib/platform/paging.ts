import { z } from 'zod'
import { LIMITS } from './limits'
import { Refusal } from './refusal'

const DEFAULT_LIMIT = 50

export interface Page<Item> {
  items: Item[]
  total: number
  /** Counting stopped at `total`, and there are more. */
  beyondTotal?: boolean
  nextCursor: string | null
}

export function pageSchema<Item>(
  item: z.ZodType<Item>,
): z.ZodObject<{ items: z.ZodArray<z.ZodType<Item>>; total: z.ZodInt; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), total: z.int(), nextCursor: z.string().nullable() })
}

export const pagingSchema = z.object({
  limit: z.coerce.number().int().min(1).max(LIMITS.listItems).optional(),
  cursor: z.string().max(200).optional().describe('The nextCursor of the page before'),
})

export type Paging = z.output<typeof pagingSchema>

/** A row's place in a list. Every list is ordered by an instant and then an id. */
export interface Position {
  at: Date
  id: string
}

export interface PageWindow {
  /** The page starts after this row. */
  after: Position | null
  /** One more than the page holds, which tells whether another follows. */
  take: number
}

/** `idPattern` is what the list's ids look like, so that a cursor from another list never reaches the query. */
export function windowOf({ limit = DEFAULT_LIMIT, cursor }: Paging, idPattern: RegExp = z.regexes.guid): PageWindow {
  if (!cursor) return { after: null, take: limit + 1 }
  const [at = '', id = ''] = Buffer.from(cursor, 'base64url').toString().split(' ')
  if (!z.iso.datetime().safeParse(at).success || at.startsWith('0') || !idPattern.test(id)) {
    throw new Refusal('VALIDATION', 'cursor: Pass the nextCursor of the page before, unchanged.')
  }
  return { after: { at: new Date(at), id }, take: limit + 1 }
}

/** Cuts the rows fetched for a window down to its page. */
export function cutPage<Row>(
  rows: Row[],
  { take }: PageWindow,
  positionOf: (row: Row) => Position,
): { rows: Row[]; nextCursor: string | null } {
  const last = rows.length === take ? rows.at(-2) : undefined
  if (last === undefined) return { rows, nextCursor: null }
  const { at, id } = positionOf(last)
  return { rows: rows.slice(0, -1), nextCursor: Buffer.from(`${at.toISOString()} ${id}`).toString('base64url') }
}

/** Yields every page of a list in turn, and reads each only when it is asked for. */
export async function* eachPage<Item>(
  read: (cursor: string | undefined) => Promise<Pick<Page<Item>, 'items' | 'nextCursor'>>,
): AsyncGenerator<Item[]> {
  let cursor: string | undefined
  do {
    const { items, nextCursor } = await read(cursor)
    yield items
    cursor = nextCursor ?? undefined
  } while (cursor)
}

/** A `nextCursor` of `pageAtOffset`. */
export const offsetSchema = z.coerce.number<string>().int().min(0)

/** One page of a list that is worked out whole each time, as a dry run's is. */
export function pageAtOffset<Item>(items: Item[], offset = 0): Page<Item> {
  const end = offset + DEFAULT_LIMIT
  return { items: items.slice(offset, end), total: items.length, nextCursor: end < items.length ? String(end) : null }
}

/** Pages a short list that its operation gives whole, so that every list in the API has one shape. */
export function pageOf<Item extends { id: string }>(all: Item[], { limit = all.length, cursor }: Paging): Page<Item> {
  const start = cursor ? all.findIndex(({ id }) => id === cursor) : 0
  if (start < 0) throw new Refusal('VALIDATION', 'cursor: It names nothing in this list. Start from the first page.')
  return { items: all.slice(start, start + limit), total: all.length, nextCursor: all[start + limit]?.id ?? null }
}
