import type { Send } from './transport.js'

export interface Page<Item> {
  items: Item[]
  total: number
  nextCursor: string | null
}

/** Await it for one page, or iterate it with `for await` for every item. Nothing is asked for until then. */
export interface Paged<Item> extends PromiseLike<Page<Item>>, AsyncIterable<Item> {}

export function paged<Item>(send: Send, path: string, query: { cursor?: string } = {}): Paged<Item> {
  const read = (cursor: string | undefined): Promise<Page<Item>> => send('GET', path, { ...query, cursor })
  return {
    then: (onPage, onError) => read(query.cursor).then(onPage, onError),
    async *[Symbol.asyncIterator]() {
      let { cursor } = query
      do {
        const page = await read(cursor)
        yield* page.items
        cursor = page.nextCursor ?? undefined
      } while (cursor)
    },
  }
}
